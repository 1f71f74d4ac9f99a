"""The passes and their options. Each is declared once; flags, editors and help follow."""
