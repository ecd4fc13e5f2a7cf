from fatebox.cli import main

main()
