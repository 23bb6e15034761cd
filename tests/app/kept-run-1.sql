BEGIN TRANSACTION;
CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE
);
INSERT INTO "channels" VALUES('68fae22b9428f2dc8766','SN2Zk-eAO9ewImTQ');
CREATE TABLE class_links (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE drafts (
    owner TEXT NOT NULL,
    game TEXT NOT NULL,
    edited REAL NOT NULL,
    bytes INTEGER NOT NULL,
    work TEXT,  -- Null once it has been saved or discarded.
    PRIMARY KEY (owner, game)
);
CREATE TABLE moves (
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    branch INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- Among the branch's own moves.
    bytes INTEGER NOT NULL,
    move TEXT NOT NULL,
    evidence_version INTEGER NOT NULL,
    evidence BLOB NOT NULL,
    PRIMARY KEY (run, branch, position)
);
INSERT INTO "moves" VALUES('SN2Zk-eAO9ewImTQ',0,0,322,'{"action":"NIL","player":0,"decision":{"action":"NIL","counts":[["",0]],"calls":0,"milliseconds":0.02,"reason":"as it always does","values":[{"action":"NIL","value":1.0}],"value_name":"chance"}}',1,X'7801358E410EC3200C04FFB26754A557BE124595455D61954014203D20FE5E08C96D35B6675D7008FF22F4BC28ACB47FAF6899D280C606310C5D7090CBDCE7056492040F3DA941A19F8F9E254A6A1B3E3B3774FC86FE908BACE0436A1AA0B6A653F5F2B476622CF9D6709FDFF892296C8E5A557F700FB93BE6A5D63F06CB3D3F');
INSERT INTO "moves" VALUES('SN2Zk-eAO9ewImTQ',0,1,322,'{"action":"NIL","player":0,"decision":{"action":"NIL","counts":[["",0]],"calls":0,"milliseconds":0.02,"reason":"as it always does","values":[{"action":"NIL","value":1.0}],"value_name":"chance"}}',1,X'7801358E410EC3200C04FFB26754A557BE124595455D61954014203D20FE5E08C96D35B6675D7008FF22F4BC28ACB47FAF6899D280C606310C5D7090CBDCE7056492040F3DA941A19F8F9E254A6A1B3E3B3774FC86FE908BACE0436A1AA0B6A653F5F2B476622CF9D6709FDFF892296C8E5A557F700FB93BE6A5D63F06CB3D3F');
INSERT INTO "moves" VALUES('SN2Zk-eAO9ewImTQ',0,2,322,'{"action":"NIL","player":0,"decision":{"action":"NIL","counts":[["",0]],"calls":0,"milliseconds":0.02,"reason":"as it always does","values":[{"action":"NIL","value":1.0}],"value_name":"chance"}}',1,X'7801358E410EC3200C04FFB26754A557BE124595455D61954014203D20FE5E08C96D35B6675D7008FF22F4BC28ACB47FAF6899D280C606310C5D7090CBDCE7056492040F3DA941A19F8F9E254A6A1B3E3B3774FC86FE908BACE0436A1AA0B6A653F5F2B476622CF9D6709FDFF892296C8E5A557F700FB93BE6A5D63F06CB3D3F');
INSERT INTO "moves" VALUES('SN2Zk-eAO9ewImTQ',1,0,324,'{"action":"RIGHT","player":0,"decision":{"action":"NIL","counts":[["",0]],"calls":0,"milliseconds":0.02,"reason":"as it always does","values":[{"action":"NIL","value":1.0}],"value_name":"chance"}}',1,X'7801358E410EC3200C04FFB26754A557BE124595455D61954014203D20FE5E08C96D35B6675D7008FF22F4BC28ACB47FAF6899D280C606310C5D7090CBDCE7056492040F3DA941A19F8F9E254A6A1B3E3B3774FC86FE908BACE0436A1AA0B6A653F5F2B476622CF9D6709FDFF892296C8E5A557F700FB93BE6A5D63F06CB3D3F');
INSERT INTO "moves" VALUES('SN2Zk-eAO9ewImTQ',1,1,29,'{"action":"RIGHT","player":0}',1,X'');
INSERT INTO "moves" VALUES('SN2Zk-eAO9ewImTQ',1,2,322,'{"action":"NIL","player":0,"decision":{"action":"NIL","counts":[["",0]],"calls":0,"milliseconds":0.02,"reason":"as it always does","values":[{"action":"NIL","value":1.0}],"value_name":"chance"}}',1,X'7801358E410EC3200C04FFB26754A557BE124595455D61954014203D20FE5E08C96D35B6675D7008FF22F4BC28ACB47FAF6899D280C606310C5D7090CBDCE7056492040F3DA941A19F8F9E254A6A1B3E3B3774FC86FE908BACE0436A1AA0B6A653F5F2B476622CF9D6709FDFF892296C8E5A557F700FB93BE6A5D63F06CB3D3F');
INSERT INTO "moves" VALUES('SN2Zk-eAO9ewImTQ',-1,0,436,'{"action":"NIL","player":0,"decision":{"action":"LEFT","counts":[["",0]],"calls":0,"milliseconds":0.02,"reason":"drawn at random","values":[{"action":"UP","value":0.25},{"action":"LEFT","value":0.25},{"action":"DOWN","value":0.25},{"action":"RIGHT","value":0.25}],"value_name":"chance"}}',1,X'7801A590410EC2201045EFF2D7C468D50D57691A33410C440AA6D0BA20DCDDA1D4B8B7BBE10D79C9BC8CC5EA7784EC078191A6E7361A4DA9416582551A32632137EBBACF20956CF09027D128E4F1D05DF961A34DFCC5CFCE359FBE433EC8452DE043620F50C44FD0ED159CF70A2E7F09B8D69AE3E669AC4729439E2B315D0B7CF1D643E0E58873D5C853986B867E28E50388897B8F');
CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    revision INTEGER NOT NULL,  -- Counts the changes of its document.
    used REAL NOT NULL,  -- Seconds since 1970.
    bytes INTEGER NOT NULL,
    has_users_work INTEGER NOT NULL,
    summary TEXT NOT NULL,
    view TEXT NOT NULL,
    document TEXT NOT NULL  -- Without its moves, so that a tick adds one row and rewrites no other.
);
INSERT INTO "runs" VALUES('SN2Zk-eAO9ewImTQ','host','',7,1.79870634312406897545e+09,3700,1,'{"game":"corridor","level":null,"seed":1,"agents":["Do nothing"],"ticks":3,"outcome":null,"score":2,"branches":2,"bookmarks":1,"forced_moves":2}','{"branch":1,"cursor":{"tick":2,"preparing":false,"moment":null,"focus":[]},"speed":5.0,"stopped_by":"","rival":null,"adviser":{"controller":{"agent":"random","title":"Random","parameters":{},"budget":"10000calls","source_hash":"1b71544d1ecfd6c0","since":2,"preparation":{"action":null,"counts":[["",0]],"calls":0,"milliseconds":0.01,"overran":false,"pause":null,"output":"","reason":"","overruled":false,"values":[],"value_name":"chance","visits_name":"visits","numbers":{}}},"actions_before":[4,4]},"inquiry":null}','{"recording":{"format":"tickscope-recording","version":1,"game":{"name":"corridor","text":"BasicGame square_size=10\n    SpriteSet\n        floor > Immovable hidden=True\n        pit > Immovable\n        coin > Immovable\n        goal > Door\n        avatar > MovingAvatar\n    LevelMapping\n        . > floor\n        A > floor avatar\n        x > floor pit\n        c > floor coin\n        g > floor goal\n    InteractionSet\n        avatar wall > stepBack\n        avatar pit > killSprite scoreChange=-1\n        coin avatar > killSprite scoreChange=2\n        goal avatar > killSprite\n    TerminationSet\n        SpriteCounter stype=avatar win=False\n        SpriteCounter stype=goal win=True\n        Timeout limit=29 win=False\n"},"level":{"name":"corridor_lvl0.txt","text":"wwwwwwww\nwA.c..gw\nwx.....w\nwwwwwwww\n"},"seed":1,"players":[{"agent":"do-nothing","title":"Do nothing","parameters":{},"budget":"300calls","source_hash":"1b71544d1ecfd6c0","since":0,"preparation":{"action":null,"counts":[["",0]],"calls":0,"milliseconds":0.01,"overran":false,"pause":null,"output":"","reason":"as it always does","overruled":false,"values":[{"action":"NIL","value":1.0,"visits":null,"marked":false,"note":""}],"value_name":"chance","visits_name":"visits","numbers":{}}}],"branches":[{"parent":null,"fork":0,"player":0,"moves":[],"outcome":null,"score":0},{"parent":0,"fork":0,"player":0,"moves":[],"outcome":null,"score":2}],"branch":0,"bookmarks":[{"branch":1,"tick":2,"note":"A note"}]},"game_id":null,"level_number":null,"remarks":[],"breaks":[{"kind":"score","types":null,"cell":null}],"break_hits":[],"superseded":[]}');
CREATE INDEX runs_by_use ON runs (owner, used, has_users_work, name, bytes, id);
CREATE INDEX channels_by_run ON channels (run);
COMMIT;
PRAGMA user_version = 1;
