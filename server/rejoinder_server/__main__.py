from rejoinder_server.cli import main

main()
