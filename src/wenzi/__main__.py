from wenzi.frontends.cli import main

main()
