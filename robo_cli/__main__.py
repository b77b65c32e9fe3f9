from robo_cli.commands import main

main()
