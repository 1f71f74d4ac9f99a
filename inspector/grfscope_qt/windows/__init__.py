"""The main and compare windows, with their docks, menus and dialogs."""
