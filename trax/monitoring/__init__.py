"""How the system is doing: its health, each train's figures, and the backlog."""
