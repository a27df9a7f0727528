from simple_simon_apps.cli import main

if __name__ == "__main__":
    main()
