from tickscope.app.cli import main

main()
