"""The bundled games and their levels."""
