BEGIN TRANSACTION;
CREATE TABLE careers (
        game TEXT NOT NULL,
        who TEXT NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        total INTEGER NOT NULL,
        PRIMARY KEY (game, who)
    );
INSERT INTO "careers" VALUES('duel','name:zoë',1,1,7);
INSERT INTO "careers" VALUES('duel','color:white',1,0,2);
CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        entry TEXT NOT NULL
    );
INSERT INTO "entries" VALUES(1,1,'{"entry":"play","events":[{"kind":"opening-rolled","seat":0,"dice":[1,4]}]}');
INSERT INTO "entries" VALUES(2,1,'{"entry":"play","events":[{"kind":"opening-rolled","seat":1,"dice":[2,3]},{"kind":"opening-tied"}]}');
INSERT INTO "entries" VALUES(3,1,'{"entry":"play","events":[{"kind":"began","first":0}]}');
INSERT INTO "entries" VALUES(4,1,'{"entry":"play","events":[{"kind":"pair-named","pair":{"seat":0,"action":"knife"}}]}');
INSERT INTO "entries" VALUES(5,1,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"knife"},"dice":[3,3],"effect":"pirate-lost","ghost_boards":false,"gold_from":"middle","ships":[{"crew":2,"lost":1,"damage":0,"gold":true,"ghost":false},{"crew":1,"lost":0,"damage":0,"gold":false,"ghost":false}]}],"cards":["0 pair 122 122"]}');
INSERT INTO "entries" VALUES(6,1,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"locker"},"dice":[1,3],"effect":"pirate-raised","raised_from":0,"ghost_boards":false,"ships":[{"crew":2,"lost":0,"damage":0,"gold":true,"ghost":false},{"crew":2,"lost":0,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(7,1,'{"entry":"play","events":[{"kind":"passed","seat":0}]}');
INSERT INTO "entries" VALUES(8,1,'{"entry":"play","events":[{"kind":"table-matched","ships":[{"crew":2,"lost":2,"damage":0,"gold":true,"ghost":false},{"crew":0,"lost":0,"damage":1,"gold":false,"ghost":true}],"mover":1}]}');
INSERT INTO "entries" VALUES(9,1,'{"entry":"play","events":[{"kind":"ended","how":"points","winner":0}]}');
INSERT INTO "entries" VALUES(10,2,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"adjustment","seat":0,"round":1,"doubloons":5,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(11,2,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"adjustment","seat":0,"round":1,"doubloons":4,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(12,2,'{"entry":"play","events":[{"kind":"amended","line":0,"payment":{"reason":"adjustment","seat":1,"round":1,"doubloons":5,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(13,2,'{"entry":"play","events":[{"kind":"phase-began","round":1,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(14,2,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"adjustment","seat":0,"round":1,"doubloons":30,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(15,2,'{"entry":"undo"}');
INSERT INTO "entries" VALUES(16,2,'{"entry":"redo"}');
INSERT INTO "entries" VALUES(17,2,'{"entry":"undo"}');
CREATE TABLE finishes (
        number INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        game TEXT NOT NULL,
        who TEXT NOT NULL,
        player TEXT NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best_serve INTEGER, checksum INTEGER,
        PRIMARY KEY (number, seat)
    );
INSERT INTO "finishes" VALUES(1,0,'duel','name:zoë','{"color":"yellow","name":"Zoë"}',7,1,NULL,307800028);
INSERT INTO "finishes" VALUES(1,1,'duel','color:white','{"color":"white","name":""}',2,0,NULL,512593360);
CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,
        result TEXT NOT NULL
    , checksum INTEGER, entries_checksum INTEGER);
INSERT INTO "games" VALUES(1,'game-1','duel','2025-03-01T20:15:00+01:00','{"players":[{"color":"yellow","name":"Zoë"},{"color":"white","name":""}],"card_set":null,"box":{"version":1,"practice":false,"crew":2,"totals":{"knife":[5,6],"pistol":[7],"bomb":[8,9],"cannon":[2,12],"desertion":[3],"locker":[4,10]}},"rules":{"doubloon_pair":true,"ghost_deserts":true,"ghost_scores":true}}','{"scores":[7,2],"over":true,"winners":[0],"feats":{"practice":false,"ending":"points"}}',4032552488,2521105951);
INSERT INTO "games" VALUES(2,'game-2','high-teas','2025-03-01T20:15:00+01:00','{"players":[{"color":"red","name":"Zoë"},{"color":"blue","name":""}],"card_set":null,"captains":false,"rules":{"serve_twice_round":6,"captain_per_serve":false,"limits_in_last_round":true,"call_turns":false}}','{"scores":[4,5],"over":false,"winners":[],"feats":{"best_serves":[0,0]}}',3472989350,2689600534);
CREATE TABLE memos (name TEXT PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER);
INSERT INTO "memos" VALUES('current-game','2',470581753);
INSERT INTO "memos" VALUES('spent-cards','[]',1494424184);
INSERT INTO "memos" VALUES('roster','{"version":1,"seats":[{"color":"red","name":""},{"color":"blue","name":""},{"color":"yellow","name":""},{"color":"white","name":""}],"names":["Zoë"]}',1102349974);
CREATE TABLE rolls (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL, checksum INTEGER);
INSERT INTO "rolls" VALUES(1,'roll-1','{"version":1,"series":2,"time":"2025-03-01T21:00:00+01:00","faces":[6,2,5],"status":"corrected","kept":[0],"read":[6,2,4],"expected":3,"removed":true}',3743216959);
CREATE INDEX entries_by_game ON entries (game);
CREATE INDEX finishes_by_date ON finishes (game, who, number);
CREATE INDEX finishes_by_serve ON finishes (game, who, best_serve);
CREATE TRIGGER finished AFTER INSERT ON finishes BEGIN
        INSERT INTO careers VALUES (new.game, new.who, 1, new.won, new.score)
        ON CONFLICT (game, who) DO UPDATE
        SET games = games + 1, wins = wins + new.won, total = total + new.score;
    END;
CREATE TRIGGER reopened AFTER DELETE ON finishes BEGIN
        UPDATE careers SET games = games - 1, wins = wins - old.won, total = total - old.score
        WHERE game = old.game AND who = old.who;
    END;
COMMIT;
PRAGMA user_version = 2;
