"""What a Chinese build knows of Chinese: its script, its words and their readings."""
