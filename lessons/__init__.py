"""The bundled lessons, one TOML file each."""
