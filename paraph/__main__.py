from paraph.cli import main

main()
