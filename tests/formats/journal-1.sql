-- A campaign in the first format. Never edit this: every version must open it.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'journal','exchanges_and_events','2026-12-31 05:56:38.007990+00:00');
CREATE TABLE "campaign" (
   "game" TEXT NOT NULL
);
INSERT INTO "campaign" VALUES('icrpg');
CREATE TABLE "events" (
   "exchange" INTEGER REFERENCES "exchanges"("id"),
   "position" INTEGER,
   "type" TEXT NOT NULL,
   "data" TEXT NOT NULL,
   PRIMARY KEY ("exchange", "position")
);
INSERT INTO "events" VALUES(1,0,'ActorAdded','{"actor": 1, "role": "hero", "kind": "Krodar", "number": null, "counters": {"armor": 12, "str": 3, "hp": 10, "max_hp": 10}}');
INSERT INTO "events" VALUES(2,0,'ActorAdded','{"actor": 2, "role": "foe", "kind": "ogre", "number": null, "counters": {"hp": 10, "max_hp": 10}}');
INSERT INTO "events" VALUES(3,0,'ActorRemoved','{"actor": 2}');
INSERT INTO "events" VALUES(3,1,'SceneStarted','{"name": "Mirror Lake"}');
INSERT INTO "events" VALUES(4,0,'ActorAdded','{"actor": 3, "role": "foe", "kind": "goblin", "number": 1, "counters": {"all_rolls": 2, "hp": 10, "max_hp": 10}}');
INSERT INTO "events" VALUES(4,1,'ActorAdded','{"actor": 4, "role": "foe", "kind": "goblin", "number": 2, "counters": {"all_rolls": 2, "hp": 10, "max_hp": 10}}');
INSERT INTO "events" VALUES(5,0,'ActorNamed','{"actor": 4, "kind": "goblin", "number": 2, "nickname": "Red"}');
INSERT INTO "events" VALUES(6,0,'ValueSet','{"name": "target", "value": 14}');
INSERT INTO "events" VALUES(7,0,'OrderSet','{"heroes": [1]}');
INSERT INTO "events" VALUES(8,0,'TurnSet','{"round": 1, "seat": 1, "taken": [1]}');
INSERT INTO "events" VALUES(9,0,'CounterSet','{"actor": 1, "name": "hp", "value": 6}');
INSERT INTO "events" VALUES(10,0,'ConditionSet','{"actor": 1, "name": "stunned", "rounds": 2}');
INSERT INTO "events" VALUES(11,0,'TallySet','{"actor": 1, "name": "coin", "value": 5}');
INSERT INTO "events" VALUES(12,0,'Rolled','{"notation": "d100", "faces": [47], "total": 47}');
INSERT INTO "events" VALUES(12,1,'Drawn','{"table": "cursed", "roll": 47, "name": "Ring of Flame", "text": "Your attacks deal an extra d6 of fire. Anything you carry that can burn smolders to nothing over time."}');
INSERT INTO "events" VALUES(12,2,'Found','{"items": ["Ring of Flame"]}');
INSERT INTO "events" VALUES(12,3,'ValueSet','{"name": "loot_table", "value": "cursed"}');
INSERT INTO "events" VALUES(12,4,'ValueSet','{"name": "loot_holder", "value": 0}');
INSERT INTO "events" VALUES(12,5,'ItemsSet','{"actor": 1, "items": ["Ring of Flame"]}');
INSERT INTO "events" VALUES(12,6,'ValueSet','{"name": "loot_holder", "value": 1}');
INSERT INTO "events" VALUES(13,0,'TimerSet','{"id": 5, "name": "flood", "number": 1, "unit": "rounds", "left": 3, "repeat": null, "running": true}');
INSERT INTO "events" VALUES(14,0,'TimerSet','{"id": 6, "name": "break", "number": 1, "unit": "seconds", "left": 600, "repeat": null, "running": true}');
INSERT INTO "events" VALUES(15,0,'Noted','{"text": "Zoë owes the ferryman"}');
INSERT INTO "events" VALUES(16,0,'Switched','{"name": "muted", "on": true}');
INSERT INTO "events" VALUES(18,0,'CounterSet','{"actor": 4, "name": "hp", "value": 8}');
CREATE TABLE "exchanges" (
   "id" INTEGER PRIMARY KEY,
   "at" TEXT NOT NULL,
   "source" TEXT NOT NULL,
   "heard" TEXT NOT NULL,
   "status" TEXT NOT NULL,
   "command" TEXT,
   "slots" TEXT,
   "spoken" TEXT NOT NULL,
   "shown" TEXT NOT NULL,
   "total" INTEGER,
   "success" INTEGER,
   "undo_as" TEXT,
   "rewind" TEXT,
   "signal" TEXT
);
INSERT INTO "exchanges" VALUES(1,'2026-12-31T05:56:38.232014+00:00','typed','add hero Krodar with strength 3, armor 12','done','add_hero','{"name": "Krodar", "traits": [["armor", 12], ["str", 3]]}','Krodar added.','Krodar added.
10 of 10 HP, armor 12, STR +3',NULL,NULL,'adding Krodar',NULL,NULL);
INSERT INTO "exchanges" VALUES(2,'2026-12-31T05:56:38.248046+00:00','typed','add ogre','done','add_foes','{"kind": "ogre"}','Ogre, 10 hit points.','Ogre, 10 hit points.
10 of 10 HP',NULL,NULL,'adding ogre',NULL,NULL);
INSERT INTO "exchanges" VALUES(3,'2026-12-31T05:56:38.257994+00:00','typed','new scene Mirror Lake','done','new_scene','{"name": "Mirror Lake"}','Mirror Lake. Target still 10.','Mirror Lake. Target still 10.',NULL,NULL,'the new scene',NULL,NULL);
INSERT INTO "exchanges" VALUES(4,'2026-12-31T05:56:38.276335+00:00','typed','add 2 goblins with bonus 2','done','add_foes','{"kind": "goblin", "count": 2, "traits": [["all_rolls", 2]]}','Goblins 1 and 2.','Goblins 1 and 2.
10 of 10 HP, bonus +2',NULL,NULL,'adding goblins 1 and 2',NULL,NULL);
INSERT INTO "exchanges" VALUES(5,'2026-12-31T05:56:38.292122+00:00','typed','rename goblin 2 to Red','done','rename','{"who": "goblin 2", "name": "Red"}','Goblin 2 is Red.','Goblin 2 is Red.',NULL,NULL,'goblin 2 is Red',NULL,NULL);
INSERT INTO "exchanges" VALUES(6,'2026-12-31T05:56:38.301608+00:00','typed','target 14','done','set_target','{"target": 14}','Target 14.','Target 14.',NULL,NULL,'target 14',NULL,NULL);
INSERT INTO "exchanges" VALUES(7,'2026-12-31T05:56:38.310762+00:00','typed','turn order Krodar','done','turn_order','{"who": "Krodar"}','Krodar, GM.','Krodar, GM.',NULL,NULL,'the turn order',NULL,NULL);
INSERT INTO "exchanges" VALUES(8,'2026-12-31T05:56:38.320083+00:00','typed','next turn','done','next_turn','{}','Round 1. Krodar.','Round 1. Krodar.',NULL,NULL,'next turn',NULL,NULL);
INSERT INTO "exchanges" VALUES(9,'2026-12-31T05:56:38.332361+00:00','typed','Krodar takes 4','done','damage','{"who": "Krodar", "amount": 4}','Krodar takes 4, 6 left.','Krodar takes 4, 6 left.',NULL,NULL,'Krodar takes 4',NULL,NULL);
INSERT INTO "exchanges" VALUES(10,'2026-12-31T05:56:38.343933+00:00','typed','Krodar is stunned for 2 rounds','done','add_condition','{"who": "Krodar", "condition": "stunned", "length": 2}','Krodar stunned, 2 rounds.','Krodar stunned, 2 rounds.',NULL,NULL,'Krodar stunned',NULL,NULL);
INSERT INTO "exchanges" VALUES(11,'2026-12-31T05:56:38.354750+00:00','typed','Krodar counter coin to 5','done','tally','{"who": "Krodar", "name": "coin", "way": "to", "by": 5}','Krodar, coin 5.','Krodar, coin 5.',NULL,NULL,'Krodar, coin 5',NULL,NULL);
INSERT INTO "exchanges" VALUES(12,'2026-12-31T05:56:38.365637+00:00','typed','roll loot cursed for Krodar','done','roll_loot','{"table": "cursed", "who": "Krodar"}','Ring of Flame, for Krodar.','Ring of Flame, for Krodar.
Cursed 47: Ring of Flame (item, page 202). Your attacks deal an extra d6 of fire. Anything you carry that can burn smolders to nothing over time.',NULL,NULL,'Ring of Flame',NULL,NULL);
INSERT INTO "exchanges" VALUES(13,'2026-12-31T05:56:38.375937+00:00','typed','timer 3 called flood','done','start_timer','{"length": 3, "name": "flood"}','Flood in 3 rounds.','Flood in 3 rounds.',NULL,NULL,'starting flood',NULL,NULL);
INSERT INTO "exchanges" VALUES(14,'2026-12-31T05:56:38.386488+00:00','typed','countdown 10 minutes called break','done','start_countdown','{"time": 600, "name": "break"}','Break, 10 minutes.','Break, 10 minutes.',NULL,NULL,'starting break',NULL,NULL);
INSERT INTO "exchanges" VALUES(15,'2026-12-31T05:56:38.395445+00:00','typed','note Zoë owes the ferryman','done','note','{"text": "Zoë owes the ferryman"}','Noted.','Noted.
Zoë owes the ferryman',NULL,NULL,'the note',NULL,NULL);
INSERT INTO "exchanges" VALUES(16,'2026-12-31T05:56:38.404168+00:00','typed','mute','done','mute','{}','','Muted.',NULL,NULL,NULL,NULL,'soft');
INSERT INTO "exchanges" VALUES(17,'2026-12-31T05:56:38.438234+00:00','typed','flurb','refused',NULL,NULL,'','I didn''t understand that.
Try: GM turn · next turn · roll loot cursed',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "exchanges" VALUES(18,'2026-12-31T05:56:38.449465+00:00','typed','Red takes 2','done','damage','{"who": "Red", "amount": 2}','','Red takes 2, 8 left.',NULL,NULL,'Red takes 2',NULL,NULL);
INSERT INTO "exchanges" VALUES(19,'2026-12-31T05:56:38.459409+00:00','typed','undo','done','undo','{}','','Undone: Red takes 2.',NULL,NULL,NULL,'undo',NULL);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
COMMIT;
