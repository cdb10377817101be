BEGIN TRANSACTION;
CREATE TABLE careers (
        game TEXT NOT NULL,
        who TEXT NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        total INTEGER NOT NULL,
        PRIMARY KEY (game, who)
    );
INSERT INTO "careers" VALUES('high-teas','color:red',1,0,79);
INSERT INTO "careers" VALUES('high-teas','color:blue',1,1,88);
INSERT INTO "careers" VALUES('solo','color:red',1,0,73);
INSERT INTO "careers" VALUES('duel','color:red',1,0,3);
INSERT INTO "careers" VALUES('duel','color:blue',1,1,5);
CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        entry TEXT NOT NULL
    );
INSERT INTO "entries" VALUES(1,1,'{"entry":"play","events":[{"kind":"phase-began","round":1,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(2,1,'{"entry":"play","events":[{"kind":"phase-began","round":1,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(3,1,'{"entry":"play","events":[{"kind":"phase-began","round":1,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(4,1,'{"entry":"play","events":[{"kind":"captains-named","cards":["a-salt-pink","b-no-orange","c-two-chocolate","d-all-three"]},{"kind":"paid","payment":{"reason":"serve","seat":0,"round":1,"doubloons":15,"payout":{"bounty":7,"dishes":[3,2,3],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"two-icons","fleet":"different","flavor_bounty":4,"fleet_bounty":2,"combo_bounty":7,"parrot":2},"dishes":[[{"flavors":["fruit"],"fleet":"pink","value":3,"parrot":2},{"flavors":["salt","salt"],"fleet":"green","value":1,"parrot":2}],[{"flavors":["fruit","chocolate"],"fleet":"purple","value":2,"parrot":2}],[{"flavors":["salt"],"fleet":"orange","value":3,"parrot":2},{"flavors":["salt"],"fleet":"orange","value":2,"parrot":1}]],"to":"captain"},"bounty":"combo","overruled":[],"struck":false}},{"kind":"paid","payment":{"reason":"captain","seat":0,"round":1,"doubloons":0,"captain":"a","earned_by":0,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(5,1,'{"entry":"play","events":[{"kind":"phase-began","round":1,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(6,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":1,"round":1,"doubloons":3,"card":{"flavors":["salt","fruit","chocolate"],"fleet":"orange","value":1,"parrot":3},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(7,1,'{"entry":"play","events":[{"kind":"phase-began","round":2,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(8,1,'{"entry":"play","events":[{"kind":"phase-began","round":2,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(9,1,'{"entry":"play","events":[{"kind":"phase-began","round":2,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(10,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":1,"round":2,"doubloons":14,"payout":{"bounty":9,"dishes":[2,2,1],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"all-salt","fleet":"green","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"stars"},"dishes":[[{"flavors":["fruit"],"fleet":"green","value":2,"parrot":1},{"flavors":["salt"],"fleet":"pink","value":2,"parrot":1}],[{"flavors":["salt","fruit"],"fleet":"green","value":2,"parrot":2}],[{"flavors":["salt","chocolate"],"fleet":"green","value":1,"parrot":2}]],"to":"captain"},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(11,1,'{"entry":"play","events":[{"kind":"phase-began","round":2,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(12,1,'{"entry":"play","events":[{"kind":"phase-began","round":3,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(13,1,'{"entry":"play","events":[{"kind":"phase-began","round":3,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(14,1,'{"entry":"play","events":[{"kind":"phase-began","round":3,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(15,1,'{"entry":"play","events":[{"kind":"phase-began","round":3,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(16,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":0,"round":3,"doubloons":3,"card":{"flavors":["salt","fruit","chocolate"],"fleet":"green","value":1,"parrot":3},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(17,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":0,"round":3,"doubloons":3,"card":{"flavor":"two-of-each","fleet":"same","flavor_bounty":6,"fleet_bounty":4,"combo_bounty":11,"parrot":3,"deck":"hearts"},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(18,1,'{"entry":"play","events":[{"kind":"phase-began","round":4,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(19,1,'{"entry":"play","events":[{"kind":"phase-began","round":4,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(20,1,'{"entry":"play","events":[{"kind":"phase-began","round":4,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(21,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":0,"round":4,"doubloons":11,"payout":{"bounty":3,"dishes":[3,3,2],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"all-chocolate","fleet":"purple","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"stars"},"dishes":[[{"flavors":["salt"],"fleet":"purple","value":3,"parrot":2},{"flavors":["salt","chocolate"],"fleet":"pink","value":1,"parrot":2}],[{"flavors":["chocolate"],"fleet":"orange","value":3,"parrot":2}],[{"flavors":["salt","chocolate"],"fleet":"purple","value":2,"parrot":2}]],"to":"captain"},"bounty":"flavor","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(22,1,'{"entry":"play","events":[{"kind":"phase-began","round":4,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(23,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":1,"round":4,"doubloons":3,"card":{"flavor":"two-icons","fleet":"same","flavor_bounty":4,"fleet_bounty":4,"combo_bounty":9,"parrot":3,"deck":"hearts"},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(24,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":1,"round":4,"doubloons":2,"card":{"flavors":["chocolate"],"fleet":"purple","value":3,"parrot":2},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(25,1,'{"entry":"play","events":[{"kind":"phase-began","round":5,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(26,1,'{"entry":"play","events":[{"kind":"phase-began","round":5,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(27,1,'{"entry":"play","events":[{"kind":"phase-began","round":5,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(28,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":1,"round":5,"doubloons":8,"payout":{"bounty":2,"dishes":[2,2,2],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"one-of-each","fleet":"orange","flavor_bounty":2,"fleet_bounty":5,"combo_bounty":8,"parrot":2},"dishes":[[{"flavors":["chocolate"],"fleet":"purple","value":2,"parrot":1}],[{"flavors":["salt","fruit"],"fleet":"orange","value":2,"parrot":2}],[{"flavors":["salt","fruit"],"fleet":"pink","value":2,"parrot":2}]],"to":"captain"},"bounty":"flavor","overruled":[],"struck":false}},{"kind":"paid","payment":{"reason":"captain","seat":1,"round":5,"doubloons":0,"captain":"a","earned_by":9,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(29,1,'{"entry":"play","events":[{"kind":"phase-began","round":5,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(30,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":0,"round":5,"doubloons":3,"card":{"flavor":"two-of-each","fleet":"orange","flavor_bounty":6,"fleet_bounty":5,"combo_bounty":12,"parrot":3,"deck":"stars"},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(31,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":1,"round":5,"doubloons":3,"card":{"flavors":["salt","fruit","chocolate"],"fleet":"pink","value":1,"parrot":3},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(32,1,'{"entry":"play","events":[{"kind":"phase-began","round":6,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(33,1,'{"entry":"play","events":[{"kind":"phase-began","round":6,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(34,1,'{"entry":"play","events":[{"kind":"phase-began","round":6,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(35,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":0,"round":6,"doubloons":12,"payout":{"bounty":6,"dishes":[2,2,2],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"all-fruit","fleet":"different","flavor_bounty":3,"fleet_bounty":2,"combo_bounty":6,"parrot":2},"dishes":[[{"flavors":["fruit"],"fleet":"pink","value":2,"parrot":1}],[{"flavors":["fruit"],"fleet":"orange","value":2,"parrot":1}],[{"flavors":["salt"],"fleet":"green","value":2,"parrot":1},{"flavors":["fruit"],"fleet":"green","value":1,"parrot":1}]],"to":"captain"},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(36,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":1,"round":6,"doubloons":10,"payout":{"bounty":4,"dishes":[2,2,2],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"two-icons","fleet":"orange","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"stars"},"dishes":[[{"flavors":["chocolate"],"fleet":"pink","value":2,"parrot":1},{"flavors":["fruit","fruit"],"fleet":"green","value":1,"parrot":2}],[{"flavors":["salt"],"fleet":"purple","value":2,"parrot":1},{"flavors":["fruit","chocolate"],"fleet":"purple","value":1,"parrot":2}],[{"flavors":["salt","chocolate"],"fleet":"green","value":2,"parrot":2}]],"to":"captain"},"bounty":"flavor","overruled":[],"struck":false}},{"kind":"paid","payment":{"reason":"captain","seat":1,"round":6,"doubloons":3,"captain":"b","earned_by":14,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(37,1,'{"entry":"play","events":[{"kind":"phase-began","round":6,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(38,1,'{"entry":"play","events":[{"kind":"phase-began","round":7,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(39,1,'{"entry":"play","events":[{"kind":"phase-began","round":7,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(40,1,'{"entry":"play","events":[{"kind":"phase-began","round":7,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(41,1,'{"entry":"play","events":[{"kind":"phase-began","round":7,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(42,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":1,"round":7,"doubloons":3,"card":{"flavor":"two-icons","fleet":"pink","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"hearts"},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(43,1,'{"entry":"play","events":[{"kind":"phase-began","round":8,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(44,1,'{"entry":"play","events":[{"kind":"phase-began","round":8,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(45,1,'{"entry":"play","events":[{"kind":"phase-began","round":8,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(46,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":0,"round":8,"doubloons":13,"payout":{"bounty":8,"dishes":[1,3,1],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"all-fruit","fleet":"same","flavor_bounty":3,"fleet_bounty":4,"combo_bounty":8,"parrot":2},"dishes":[[{"flavors":["salt"],"fleet":"orange","value":1,"parrot":1},{"flavors":["fruit"],"fleet":"pink","value":1,"parrot":1}],[{"flavors":["fruit"],"fleet":"orange","value":3,"parrot":2}],[{"flavors":["salt","fruit"],"fleet":"orange","value":1,"parrot":2}]],"to":"captain"},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(47,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":1,"round":8,"doubloons":17,"payout":{"bounty":12,"dishes":[1,1,3],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"two-of-each","fleet":"green","flavor_bounty":6,"fleet_bounty":5,"combo_bounty":12,"parrot":3,"deck":"stars"},"dishes":[[{"flavors":["salt"],"fleet":"green","value":1,"parrot":1},{"flavors":["salt","fruit"],"fleet":"purple","value":1,"parrot":2}],[{"flavors":["salt","fruit"],"fleet":"green","value":1,"parrot":2},{"flavors":["fruit"],"fleet":"purple","value":1,"parrot":1}],[{"flavors":["chocolate"],"fleet":"green","value":3,"parrot":2},{"flavors":["salt","chocolate"],"fleet":"purple","value":1,"parrot":2}]],"to":"captain"},"bounty":"combo","overruled":[],"struck":false}},{"kind":"paid","payment":{"reason":"captain","seat":1,"round":8,"doubloons":0,"captain":"c","earned_by":18,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(48,1,'{"entry":"play","events":[{"kind":"phase-began","round":8,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(49,1,'{"entry":"play","events":[{"kind":"phase-began","round":9,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(50,1,'{"entry":"play","events":[{"kind":"phase-began","round":9,"phase":"deploy"}]}');
INSERT INTO "entries" VALUES(51,1,'{"entry":"play","events":[{"kind":"phase-began","round":9,"phase":"actions"}]}');
INSERT INTO "entries" VALUES(52,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":1,"round":9,"doubloons":15,"payout":{"bounty":9,"dishes":[3,1,2],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"all-fruit","fleet":"pink","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"},"dishes":[[{"flavors":["salt"],"fleet":"pink","value":3,"parrot":2},{"flavors":["fruit"],"fleet":"purple","value":2,"parrot":1}],[{"flavors":["fruit","chocolate"],"fleet":"pink","value":1,"parrot":2}],[{"flavors":["fruit","chocolate"],"fleet":"pink","value":2,"parrot":2}]],"to":"captain"},"bounty":"combo","overruled":[],"struck":false}},{"kind":"paid","payment":{"reason":"captain","seat":1,"round":9,"doubloons":0,"captain":"a","earned_by":20,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(53,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":0,"round":9,"doubloons":14,"payout":{"bounty":7,"dishes":[1,3,3],"to":"captain","temperature":0},"serve":{"tea":{"flavor":"one-of-each","fleet":"same","flavor_bounty":2,"fleet_bounty":4,"combo_bounty":7,"parrot":2},"dishes":[[{"flavors":["chocolate"],"fleet":"green","value":1,"parrot":1}],[{"flavors":["salt"],"fleet":"green","value":3,"parrot":2}],[{"flavors":["fruit"],"fleet":"green","value":3,"parrot":2}]],"to":"captain"},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(54,1,'{"entry":"play","events":[{"kind":"phase-began","round":9,"phase":"cleanup"}]}');
INSERT INTO "entries" VALUES(55,1,'{"entry":"play","events":[{"kind":"phase-began","round":9,"phase":"final"}]}');
INSERT INTO "entries" VALUES(56,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":0,"round":9,"doubloons":5,"payout":{"bounty":5,"dishes":[1,3,1],"to":"crew","temperature":0},"serve":{"tea":{"flavor":"one-of-each","fleet":"different","flavor_bounty":2,"fleet_bounty":2,"combo_bounty":5,"parrot":2},"dishes":[[{"flavors":["salt"],"fleet":"purple","value":1,"parrot":1}],[{"flavors":["chocolate"],"fleet":"pink","value":3,"parrot":2}],[{"flavors":["fruit","fruit"],"fleet":"orange","value":1,"parrot":2}]],"to":"crew"},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(57,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"serve","seat":1,"round":9,"doubloons":5,"payout":{"bounty":5,"dishes":[2,1,2],"to":"crew","temperature":0},"serve":{"tea":{"flavor":"one-of-each","fleet":"different","flavor_bounty":2,"fleet_bounty":2,"combo_bounty":5,"parrot":2,"deck":"hearts"},"dishes":[[{"flavors":["fruit","chocolate"],"fleet":"orange","value":2,"parrot":2}],[{"flavors":["salt","salt"],"fleet":"purple","value":1,"parrot":2}],[{"flavors":["chocolate"],"fleet":"green","value":2,"parrot":1}]],"to":"crew"},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(58,1,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"parrot","seat":1,"round":9,"doubloons":2,"card":{"flavors":["fruit","fruit"],"fleet":"purple","value":1,"parrot":2},"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(59,1,'{"entry":"play","events":[{"kind":"ended","winners":[1]}]}');
INSERT INTO "entries" VALUES(60,2,'{"entry":"play","events":[{"kind":"tea-rounds-marked","rounds":[4]}]}');
INSERT INTO "entries" VALUES(61,2,'{"entry":"play","events":[{"kind":"tea-rounds-marked","rounds":[4,9]}]}');
INSERT INTO "entries" VALUES(62,2,'{"entry":"play","events":[{"kind":"tea-named","cup":1,"tea":{"flavor":"all-chocolate","fleet":"orange","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(63,2,'{"entry":"play","events":[{"kind":"round-began","round":1,"ship":[0,1,2],"pantry":[0,2,3],"track":[{"number":1,"space":0,"tea":{"flavor":"all-chocolate","fleet":"orange","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}}]}]}');
INSERT INTO "entries" VALUES(64,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":5}]}');
INSERT INTO "entries" VALUES(65,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":3}]}');
INSERT INTO "entries" VALUES(66,2,'{"entry":"play","events":[{"kind":"round-began","round":2,"ship":[1,2,3],"pantry":[1,3,4],"track":[{"number":1,"space":1,"tea":{"flavor":"all-chocolate","fleet":"orange","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}}]},{"kind":"poured","cup":2}]}');
INSERT INTO "entries" VALUES(67,2,'{"entry":"play","events":[{"kind":"tea-named","cup":2,"tea":{"flavor":"two-of-each","fleet":"different","flavor_bounty":6,"fleet_bounty":2,"combo_bounty":9,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(68,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":6}]}');
INSERT INTO "entries" VALUES(69,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":5}]}');
INSERT INTO "entries" VALUES(70,2,'{"entry":"play","events":[{"kind":"tea-served","cup":2},{"kind":"paid","payment":{"reason":"serve","seat":0,"round":2,"doubloons":18,"payout":{"bounty":9,"dishes":[2,1,3],"to":"solo","temperature":3},"serve":{"tea":{"flavor":"two-of-each","fleet":"different","flavor_bounty":6,"fleet_bounty":2,"combo_bounty":9,"parrot":3,"deck":"hearts"},"dishes":[[{"flavors":["salt","chocolate"],"fleet":"purple","value":2,"parrot":2},{"flavors":["salt","fruit"],"fleet":"orange","value":1,"parrot":2}],[{"flavors":["fruit","chocolate"],"fleet":"pink","value":1,"parrot":2},{"flavors":["fruit"],"fleet":"orange","value":1,"parrot":1}],[{"flavors":["salt"],"fleet":"orange","value":3,"parrot":2},{"flavors":["chocolate","chocolate"],"fleet":"purple","value":1,"parrot":2}]],"to":"solo","temperature":3},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(71,2,'{"entry":"play","events":[{"kind":"round-began","round":3,"ship":[2,3,4],"pantry":[2,4,0],"track":[{"number":1,"space":2,"tea":{"flavor":"all-chocolate","fleet":"orange","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}}]},{"kind":"poured","cup":3}]}');
INSERT INTO "entries" VALUES(72,2,'{"entry":"play","events":[{"kind":"tea-named","cup":3,"tea":{"flavor":"two-icons","fleet":"same","flavor_bounty":4,"fleet_bounty":4,"combo_bounty":9,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(73,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":5}]}');
INSERT INTO "entries" VALUES(74,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":0}]}');
INSERT INTO "entries" VALUES(75,2,'{"entry":"play","events":[{"kind":"hold-used","space":0,"choice":"gear"}]}');
INSERT INTO "entries" VALUES(76,2,'{"entry":"play","events":[{"kind":"round-began","round":4,"ship":[3,4,5],"pantry":[3,0,1],"track":[{"number":1,"space":3,"tea":{"flavor":"all-chocolate","fleet":"orange","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":3,"space":1,"tea":{"flavor":"two-icons","fleet":"same","flavor_bounty":4,"fleet_bounty":4,"combo_bounty":9,"parrot":3,"deck":"hearts"}}]},{"kind":"poured","cup":4},{"kind":"poured","cup":5}]}');
INSERT INTO "entries" VALUES(77,2,'{"entry":"play","events":[{"kind":"tea-named","cup":4,"tea":{"flavor":"all-fruit","fleet":"pink","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(78,2,'{"entry":"play","events":[{"kind":"tea-named","cup":5,"tea":{"flavor":"all-fruit","fleet":"green","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(79,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":6}]}');
INSERT INTO "entries" VALUES(80,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":0}]}');
INSERT INTO "entries" VALUES(81,2,'{"entry":"play","events":[{"kind":"hold-used","space":0,"choice":"reheat"},{"kind":"reheated","cup":1,"to":1}]}');
INSERT INTO "entries" VALUES(82,2,'{"entry":"play","events":[{"kind":"tea-served","cup":5},{"kind":"paid","payment":{"reason":"serve","seat":0,"round":4,"doubloons":17,"payout":{"bounty":9,"dishes":[1,2,2],"to":"solo","temperature":3},"serve":{"tea":{"flavor":"all-fruit","fleet":"green","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"},"dishes":[[{"flavors":["salt","fruit"],"fleet":"green","value":1,"parrot":2}],[{"flavors":["salt","fruit"],"fleet":"green","value":2,"parrot":2}],[{"flavors":["chocolate"],"fleet":"green","value":2,"parrot":1},{"flavors":["fruit","chocolate"],"fleet":"purple","value":1,"parrot":2}]],"to":"solo","temperature":3},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(83,2,'{"entry":"play","events":[{"kind":"round-began","round":5,"ship":[4,5,6],"pantry":[4,1,2],"track":[{"number":1,"space":2,"tea":{"flavor":"all-chocolate","fleet":"orange","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":3,"space":2,"tea":{"flavor":"two-icons","fleet":"same","flavor_bounty":4,"fleet_bounty":4,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":4,"space":1,"tea":{"flavor":"all-fruit","fleet":"pink","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}}]},{"kind":"poured","cup":6}]}');
INSERT INTO "entries" VALUES(84,2,'{"entry":"play","events":[{"kind":"tea-named","cup":6,"tea":{"flavor":"two-icons","fleet":"green","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(85,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":3}]}');
INSERT INTO "entries" VALUES(86,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":0}]}');
INSERT INTO "entries" VALUES(87,2,'{"entry":"play","events":[{"kind":"hold-used","space":0,"choice":"reheat"},{"kind":"reheated","cup":3,"to":0}]}');
INSERT INTO "entries" VALUES(88,2,'{"entry":"play","events":[{"kind":"round-began","round":6,"ship":[5,6,7],"pantry":[0,2,3],"track":[{"number":1,"space":3,"tea":{"flavor":"all-chocolate","fleet":"orange","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":3,"space":1,"tea":{"flavor":"two-icons","fleet":"same","flavor_bounty":4,"fleet_bounty":4,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":4,"space":2,"tea":{"flavor":"all-fruit","fleet":"pink","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":6,"space":1,"tea":{"flavor":"two-icons","fleet":"green","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"hearts"}}]},{"kind":"poured","cup":7}]}');
INSERT INTO "entries" VALUES(89,2,'{"entry":"play","events":[{"kind":"tea-named","cup":7,"tea":{"flavor":"one-of-each","fleet":"different","flavor_bounty":2,"fleet_bounty":2,"combo_bounty":5,"parrot":2,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(90,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":3}]}');
INSERT INTO "entries" VALUES(91,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":4}]}');
INSERT INTO "entries" VALUES(92,2,'{"entry":"play","events":[{"kind":"round-began","round":7,"ship":[6,7,0],"pantry":[1,3,4],"track":[{"number":3,"space":2,"tea":{"flavor":"two-icons","fleet":"same","flavor_bounty":4,"fleet_bounty":4,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":4,"space":3,"tea":{"flavor":"all-fruit","fleet":"pink","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":6,"space":2,"tea":{"flavor":"two-icons","fleet":"green","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"hearts"}},{"number":7,"space":1,"tea":{"flavor":"one-of-each","fleet":"different","flavor_bounty":2,"fleet_bounty":2,"combo_bounty":5,"parrot":2,"deck":"hearts"}}]},{"kind":"poured","cup":8}]}');
INSERT INTO "entries" VALUES(93,2,'{"entry":"play","events":[{"kind":"tea-named","cup":8,"tea":{"flavor":"all-salt","fleet":"purple","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(94,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":5}]}');
INSERT INTO "entries" VALUES(95,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":3}]}');
INSERT INTO "entries" VALUES(96,2,'{"entry":"play","events":[{"kind":"round-began","round":8,"ship":[7,0,1],"pantry":[2,4,0],"track":[{"number":3,"space":3,"tea":{"flavor":"two-icons","fleet":"same","flavor_bounty":4,"fleet_bounty":4,"combo_bounty":9,"parrot":3,"deck":"hearts"}},{"number":6,"space":3,"tea":{"flavor":"two-icons","fleet":"green","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"hearts"}},{"number":7,"space":2,"tea":{"flavor":"one-of-each","fleet":"different","flavor_bounty":2,"fleet_bounty":2,"combo_bounty":5,"parrot":2,"deck":"hearts"}},{"number":8,"space":1,"tea":{"flavor":"all-salt","fleet":"purple","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}}]},{"kind":"poured","cup":9}]}');
INSERT INTO "entries" VALUES(97,2,'{"entry":"play","events":[{"kind":"tea-named","cup":9,"tea":{"flavor":"two-of-each","fleet":"same","flavor_bounty":6,"fleet_bounty":4,"combo_bounty":11,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(98,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":6}]}');
INSERT INTO "entries" VALUES(99,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":5}]}');
INSERT INTO "entries" VALUES(100,2,'{"entry":"play","events":[{"kind":"tea-served","cup":9},{"kind":"paid","payment":{"reason":"serve","seat":0,"round":8,"doubloons":19,"payout":{"bounty":11,"dishes":[1,1,3],"to":"solo","temperature":3},"serve":{"tea":{"flavor":"two-of-each","fleet":"same","flavor_bounty":6,"fleet_bounty":4,"combo_bounty":11,"parrot":3,"deck":"hearts"},"dishes":[[{"flavors":["salt","fruit","chocolate"],"fleet":"green","value":1,"parrot":3},{"flavors":["salt","fruit"],"fleet":"pink","value":1,"parrot":2}],[{"flavors":["fruit","chocolate"],"fleet":"green","value":1,"parrot":2},{"flavors":["salt","fruit","chocolate"],"fleet":"orange","value":1,"parrot":3}],[{"flavors":["fruit"],"fleet":"green","value":3,"parrot":2},{"flavors":["salt","fruit"],"fleet":"pink","value":2,"parrot":2}]],"to":"solo","temperature":3},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(101,2,'{"entry":"play","events":[{"kind":"round-began","round":9,"ship":[0,1,2],"pantry":[3,0,1],"track":[{"number":7,"space":3,"tea":{"flavor":"one-of-each","fleet":"different","flavor_bounty":2,"fleet_bounty":2,"combo_bounty":5,"parrot":2,"deck":"hearts"}},{"number":8,"space":2,"tea":{"flavor":"all-salt","fleet":"purple","flavor_bounty":3,"fleet_bounty":5,"combo_bounty":9,"parrot":3,"deck":"hearts"}}]},{"kind":"poured","cup":10}]}');
INSERT INTO "entries" VALUES(102,2,'{"entry":"play","events":[{"kind":"tea-named","cup":10,"tea":{"flavor":"two-icons","fleet":"pink","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"hearts"},"guessed":false}]}');
INSERT INTO "entries" VALUES(103,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":6}]}');
INSERT INTO "entries" VALUES(104,2,'{"entry":"play","events":[{"kind":"pirate-placed","space":5}]}');
INSERT INTO "entries" VALUES(105,2,'{"entry":"play","events":[{"kind":"tea-served","cup":10},{"kind":"paid","payment":{"reason":"serve","seat":0,"round":9,"doubloons":19,"payout":{"bounty":10,"dishes":[2,3,1],"to":"solo","temperature":3},"serve":{"tea":{"flavor":"two-icons","fleet":"pink","flavor_bounty":4,"fleet_bounty":5,"combo_bounty":10,"parrot":3,"deck":"hearts"},"dishes":[[{"flavors":["fruit","chocolate"],"fleet":"pink","value":2,"parrot":2}],[{"flavors":["fruit"],"fleet":"pink","value":3,"parrot":2},{"flavors":["salt","fruit"],"fleet":"purple","value":1,"parrot":2}],[{"flavors":["salt","fruit","chocolate"],"fleet":"pink","value":1,"parrot":3}]],"to":"solo","temperature":3},"bounty":"combo","overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(106,2,'{"entry":"play","events":[{"kind":"ended"}]}');
INSERT INTO "entries" VALUES(107,3,'{"entry":"play","events":[{"kind":"opening-rolled","seat":0,"dice":[4,3]}]}');
INSERT INTO "entries" VALUES(108,3,'{"entry":"play","events":[{"kind":"opening-rolled","seat":1,"dice":[6,1]},{"kind":"opening-tied"}]}');
INSERT INTO "entries" VALUES(109,3,'{"entry":"play","events":[{"kind":"opening-rolled","seat":0,"dice":[2,2]}]}');
INSERT INTO "entries" VALUES(110,3,'{"entry":"play","events":[{"kind":"opening-rolled","seat":1,"dice":[6,1]},{"kind":"began","first":1}]}');
INSERT INTO "entries" VALUES(111,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"desertion"},"dice":[1,4],"effect":"miss","ghost_boards":false,"ships":[{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false},{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(112,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"knife"},"dice":[1,2],"effect":"miss","ghost_boards":false,"ships":[{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false},{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(113,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"desertion"},"dice":[2,3],"effect":"miss","ghost_boards":false,"ships":[{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false},{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(114,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"knife"},"dice":[3,2],"effect":"miss","ghost_boards":false,"ships":[{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false},{"crew":3,"lost":0,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(115,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"cannon"},"dice":[1,3],"effect":"pirate-lost","ghost_boards":false,"ships":[{"crew":2,"lost":0,"damage":1,"gold":false,"ghost":false},{"crew":3,"lost":1,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(116,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"knife"},"dice":[5,2],"effect":"miss","ghost_boards":false,"ships":[{"crew":2,"lost":0,"damage":1,"gold":false,"ghost":false},{"crew":3,"lost":1,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(117,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"pistol"},"dice":[2,5],"effect":"pirate-lost","ghost_boards":false,"ships":[{"crew":1,"lost":0,"damage":1,"gold":false,"ghost":false},{"crew":3,"lost":2,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(118,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"bomb"},"dice":[1,1],"effect":"miss","ghost_boards":false,"gold_from":"middle","ships":[{"crew":1,"lost":0,"damage":1,"gold":true,"ghost":false},{"crew":3,"lost":2,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(119,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"cannon"},"dice":[3,4],"effect":"miss","ghost_boards":false,"ships":[{"crew":1,"lost":0,"damage":1,"gold":true,"ghost":false},{"crew":3,"lost":2,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(120,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"knife"},"dice":[4,2],"effect":"pirate-lost","ghost_boards":false,"ships":[{"crew":1,"lost":1,"damage":1,"gold":true,"ghost":false},{"crew":2,"lost":2,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(121,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"pistol"},"dice":[3,6],"effect":"pirate-lost","ghost_boards":true,"ships":[{"crew":0,"lost":1,"damage":1,"gold":true,"ghost":true},{"crew":2,"lost":3,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(122,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"bomb"},"dice":[5,6],"effect":"pirate-lost","ghost_boards":false,"ships":[{"crew":0,"lost":2,"damage":1,"gold":true,"ghost":true},{"crew":1,"lost":3,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(123,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"pistol"},"dice":[4,6],"effect":"miss","ghost_boards":false,"ships":[{"crew":0,"lost":2,"damage":1,"gold":true,"ghost":true},{"crew":1,"lost":3,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(124,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":0,"action":"locker"},"dice":[1,2],"effect":"miss","ghost_boards":false,"ships":[{"crew":0,"lost":2,"damage":1,"gold":true,"ghost":true},{"crew":1,"lost":3,"damage":0,"gold":false,"ghost":false}]}]}');
INSERT INTO "entries" VALUES(125,3,'{"entry":"play","events":[{"kind":"played","pair":{"seat":1,"action":"knife"},"dice":[5,5],"effect":"ghost-lost","ghost_boards":false,"ships":[{"crew":0,"lost":2,"damage":1,"gold":true,"ghost":false},{"crew":1,"lost":3,"damage":0,"gold":false,"ghost":false}]},{"kind":"ended","how":"ghost-lost","winner":1}]}');
INSERT INTO "entries" VALUES(126,4,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"adjustment","seat":0,"round":1,"doubloons":5,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(127,4,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"adjustment","seat":0,"round":1,"doubloons":4,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(128,4,'{"entry":"play","events":[{"kind":"amended","line":0,"payment":{"reason":"adjustment","seat":1,"round":1,"doubloons":5,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(129,4,'{"entry":"play","events":[{"kind":"phase-began","round":1,"phase":"bonus"}]}');
INSERT INTO "entries" VALUES(130,4,'{"entry":"play","events":[{"kind":"paid","payment":{"reason":"adjustment","seat":0,"round":1,"doubloons":30,"overruled":[],"struck":false}}]}');
INSERT INTO "entries" VALUES(131,4,'{"entry":"undo"}');
INSERT INTO "entries" VALUES(132,4,'{"entry":"redo"}');
INSERT INTO "entries" VALUES(133,4,'{"entry":"undo"}');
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
INSERT INTO "finishes" VALUES(1,0,'high-teas','color:red','{"color":"red","name":""}',79,0,15,1403052810);
INSERT INTO "finishes" VALUES(1,1,'high-teas','color:blue','{"color":"blue","name":""}',88,1,17,2772903780);
INSERT INTO "finishes" VALUES(2,0,'solo','color:red','{"color":"red","name":""}',73,0,19,1153994207);
INSERT INTO "finishes" VALUES(3,0,'duel','color:red','{"color":"red","name":""}',3,0,NULL,3197709127);
INSERT INTO "finishes" VALUES(3,1,'duel','color:blue','{"color":"blue","name":""}',5,1,NULL,2879437792);
CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,
        result TEXT NOT NULL
    , checksum INTEGER, entries_checksum INTEGER);
INSERT INTO "games" VALUES(1,'game-1','high-teas','2025-03-01T20:15:00+01:00','{"players":[{"color":"red","name":""},{"color":"blue","name":""}],"card_set":null,"captains":true,"rules":{"serve_twice_round":6,"captain_per_serve":false,"limits_in_last_round":true,"call_turns":false}}','{"scores":[79,88],"over":true,"winners":[1],"feats":{"best_serves":[15,17]}}',3154307238,924768439);
INSERT INTO "games" VALUES(2,'game-2','solo','2025-03-01T20:15:00+01:00','{"players":[{"color":"red","name":""}],"card_set":null,"deck":"hearts","own_board":null}','{"scores":[73],"over":true,"winners":[],"feats":{"version":1,"deck":"hearts","practice":true,"teas":4,"best_serves":[19],"challenges":[]}}',1263317011,3640554342);
INSERT INTO "games" VALUES(3,'game-3','duel','2025-03-01T20:15:00+01:00','{"players":[{"color":"red","name":""},{"color":"blue","name":""}],"card_set":null,"box":{"version":1,"practice":true,"crew":3,"totals":{"knife":[4,6,8,10],"pistol":[5,7,9],"bomb":[3,4,7,11],"cannon":[2,3,4,10,11,12],"desertion":[2,7,12],"locker":[5,6,8,9]}},"rules":{"doubloon_pair":true,"ghost_deserts":true,"ghost_scores":true}}','{"scores":[3,5],"over":true,"winners":[1],"feats":{"practice":true,"ending":"ghost-lost"}}',1340038857,3938402786);
INSERT INTO "games" VALUES(4,'game-4','high-teas','2025-03-01T20:15:00+01:00','{"players":[{"color":"red","name":"Zoë"},{"color":"blue","name":""}],"card_set":null,"captains":false,"rules":{"serve_twice_round":6,"captain_per_serve":false,"limits_in_last_round":true,"call_turns":false}}','{"scores":[4,5],"over":false,"winners":[],"feats":{"best_serves":[0,0]}}',46451660,2689600534);
CREATE TABLE memos (name TEXT PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER);
INSERT INTO "memos" VALUES('current-game','4',4117701836);
INSERT INTO "memos" VALUES('roster','{"version":1,"seats":[{"color":"red","name":"Zoë"},{"color":"blue","name":""},{"color":"yellow","name":""},{"color":"white","name":""}],"names":["Zoë"]}',3938929944);
INSERT INTO "memos" VALUES('spent-cards','[["130", "141"]]',491592397);
CREATE TABLE rolls (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL, checksum INTEGER);
INSERT INTO "rolls" VALUES(1,'roll-1','{"version":1,"series":1,"time":"2025-03-01T21:00:00+01:00","faces":[2,5],"status":"sure"}',1394859523);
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
