"""The competition's 20 public games of 2014, and the settings that Blank & Sander gave them."""

from tickscope.agents.parameters import Value

BASE_SETTINGS: dict[str, Value] = {
    "samples": 5,
    "length": 8,
    "population": 14,
    "elites": 5,
    "adaptive": False,
    "min_generations": 4,
    "ties": "random",
}

OVERRIDES: dict[str, dict[str, Value]] = {
    "boulderdash": {"samples": 10, "length": 5, "population": 20},
    "butterflies": {"ties": "npc"},
    "camelRace": {"length": 2, "population": 50, "ties": "portal"},
    "chase": {"length": 5, "ties": "npc"},
    "digdug": {"ties": "npc"},
    "eggomania": {"length": 80, "adaptive": True, "ties": "npc"},
    "firestorms": {"samples": 20, "ties": "second-portal"},
    "frogs": {"length": 5, "population": 12, "elites": 4, "ties": "portal"},
    "portals": {"length": 10, "ties": "portal"},
    "survivezombies": {"samples": 7, "ties": "npc"},
    "zelda": {"samples": 15, "length": 12},
}

# The `level_hash` of levels 0 to 4, as GVGAI has them today.
LEVEL_HASHES: dict[str, tuple[str, ...]] = {
    "aliens": ("6e549216", "6e549216", "e450afb0", "2b5028d5", "a1385334"),
    "boulderdash": ("2d0e1260", "24815218", "a34a8599", "3f6b48d4", "59258329"),
    "butterflies": ("9469971b", "f7d91a59", "37a214e9", "34f26a59", "08a37a94"),
    "camelRace": ("43a88d42", "238b91b0", "6bffc748", "a0102243", "ad82b441"),
    "chase": ("7801ba05", "39be5542", "e3f3a1f1", "3dd7b826", "f155aaf7"),
    "digdug": ("4fbc7ab0", "48e0a738", "5d38d283", "bace44ef", "7301ecc7"),
    "eggomania": ("e2d0015b", "dd7c04c9", "bf907241", "e2b90c15", "8b1013dd"),
    "firecaster": ("8963f513", "77c32be0", "937ee4cc", "85952e19", "00875565"),
    "firestorms": ("8f1a9796", "c4261186", "225d307f", "af039e94", "eb7fe9f9"),
    "frogs": ("930d769f", "860fd1c6", "e6c1a1e5", "aaf0565f", "57dda9d4"),
    "infection": ("593e8b7f", "c5b24fde", "f0b71046", "275f4b98", "48faa3d6"),
    "missilecommand": ("0eab0bc5", "4e505f86", "88db3b29", "2eb92c5c", "44f46e52"),
    "overload": ("3f5bcd2d", "50ff2427", "f68ad8bb", "80f4314f", "b49ab6d1"),
    "pacman": ("16e61fe6", "e7b8569a", "c0fce4f6", "490fe05e", "c31beda8"),
    "portals": ("766e774e", "356c9d7a", "556414b0", "4d8fa051", "8619829a"),
    "seaquest": ("497ead98", "096ada37", "86f8ae9e", "a0b325aa", "9a3138ac"),
    "sokoban": ("6e7b3c2d", "a4393769", "279bc141", "d8544949", "b566b518"),
    "survivezombies": ("4387768c", "ef71e07c", "ec6bcd92", "507caf91", "c3ed2605"),
    "whackamole": ("0c034909", "77adee6e", "c3ec2bca", "8b8f6a88", "af5c1c14"),
    "zelda": ("77263704", "fc85e6f1", "0669bc4d", "817865ac", "c205075e"),
}
