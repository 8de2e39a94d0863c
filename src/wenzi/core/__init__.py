"""What every layer needs: compiling, the hash table, threads, limits and errors."""
