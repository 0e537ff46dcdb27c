-- A Vast Grimm campaign, whose rolls name their owners. Never edit this: every version must open it.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'journal','exchanges_and_events','2026-12-31 11:41:52.682905+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'journal','secrets_and_gear','2026-12-31 11:41:52.683341+00:00');
CREATE TABLE "campaign" (
   "game" TEXT NOT NULL
);
INSERT INTO "campaign" VALUES('vast-grimm');
CREATE TABLE "events" (
   "exchange" INTEGER REFERENCES "exchanges"("id"),
   "position" INTEGER,
   "type" TEXT NOT NULL,
   "data" TEXT NOT NULL,
   PRIMARY KEY ("exchange", "position")
);
INSERT INTO "events" VALUES(1,0,'ActorAdded','{"actor": 1, "role": "hero", "kind": "Jinx", "number": null, "counters": {"hp": 6, "max_hp": 6, "agi": 2, "armor": 1, "bulk": 1, "favors": 2, "pre": 1, "str": -1, "tou": 0, "weapon": 6, "weapon dice": 1, "weapon bonus": 0}}');
INSERT INTO "events" VALUES(2,0,'ActorAdded','{"actor": 2, "role": "hero", "kind": "Gideon", "number": null, "counters": {"hp": 5, "max_hp": 5, "agi": 0, "favors": 3, "favor die": 4, "np": 4, "pre": 2, "str": -1, "tou": 1, "weapon": 4, "weapon dice": 1, "weapon bonus": 0}}');
INSERT INTO "events" VALUES(3,0,'ActorAdded','{"actor": 3, "role": "hero", "kind": "Mara", "number": null, "counters": {"hp": 11, "max_hp": 11, "agi": -1, "armor": 2, "bulk": 2, "favors": 1, "pre": 0, "str": 3, "tou": 2, "weapon": 8, "weapon dice": 1, "weapon bonus": 0}}');
INSERT INTO "events" VALUES(4,0,'ActorAdded','{"actor": 4, "role": "foe", "kind": "raider", "number": 1, "counters": {"hp": 7, "max_hp": 7, "weapon": 6, "weapon dice": 1, "weapon bonus": 0, "armor": 1, "bulk": 1, "morale": 7}}');
INSERT INTO "events" VALUES(4,1,'ActorAdded','{"actor": 5, "role": "foe", "kind": "raider", "number": 2, "counters": {"hp": 7, "max_hp": 7, "weapon": 6, "weapon dice": 1, "weapon bonus": 0, "armor": 1, "bulk": 1, "morale": 7}}');
INSERT INTO "events" VALUES(4,2,'ActorAdded','{"actor": 6, "role": "foe", "kind": "raider", "number": 3, "counters": {"hp": 7, "max_hp": 7, "weapon": 6, "weapon dice": 1, "weapon bonus": 0, "armor": 1, "bulk": 1, "morale": 7}}');
INSERT INTO "events" VALUES(4,3,'ValueSet','{"name": "fight", "value": 1}');
INSERT INTO "events" VALUES(5,0,'ActorAdded','{"actor": 7, "role": "foe", "kind": "scientist", "number": null, "counters": {"hp": 8, "max_hp": 8, "weapon": 2, "weapon dice": 1, "weapon bonus": 0, "morale": 12}}');
INSERT INTO "events" VALUES(6,0,'ActorAdded','{"actor": 8, "role": "obstacle", "kind": "hatch", "number": null, "counters": {"hp": 18, "max_hp": 18}}');
INSERT INTO "events" VALUES(7,0,'ValueSet','{"name": "torment_die", "value": 12}');
INSERT INTO "events" VALUES(8,0,'ValueSet','{"name": "target", "value": 12}');
INSERT INTO "events" VALUES(9,0,'ActorAdded','{"actor": 9, "role": "vehicle", "kind": "Nancy", "number": null, "counters": {"hp": 33, "speed": 150, "pilot_dr": 14, "max_hp": 33}}');
INSERT INTO "events" VALUES(9,1,'LabelSet','{"actor": 9, "name": "class", "value": "Yachthole"}');
INSERT INTO "events" VALUES(9,2,'ItemsSet','{"actor": 9, "items": []}');
INSERT INTO "events" VALUES(9,3,'Drafted','{"draft": null}');
INSERT INTO "events" VALUES(10,0,'CounterSet','{"actor": 1, "name": "credits", "value": 30}');
INSERT INTO "events" VALUES(11,0,'ItemsSet','{"actor": 1, "items": [{"name": "Blaster", "source": "weapons 7", "equipped": false, "secret": false}]}');
INSERT INTO "events" VALUES(11,1,'CounterSet','{"actor": 1, "name": "credits", "value": 15}');
INSERT INTO "events" VALUES(12,0,'Rolled','{"notation": "d20", "faces": [15], "total": 15, "sides": [20], "by": 1, "purpose": "test"}');
INSERT INTO "events" VALUES(12,1,'Rolled','{"notation": "d6", "faces": [3], "total": 3, "sides": [6], "by": 1, "purpose": "damage"}');
INSERT INTO "events" VALUES(12,2,'Rolled','{"notation": "d2", "faces": [1], "total": 1, "sides": [2], "by": 4, "purpose": "armor"}');
INSERT INTO "events" VALUES(12,3,'CounterSet','{"actor": 4, "name": "hp", "value": 5}');
INSERT INTO "events" VALUES(12,4,'CounterSet','{"actor": 1, "name": "charges", "value": 20}');
INSERT INTO "events" VALUES(13,0,'Rolled','{"notation": "d6", "faces": [4], "total": 4, "sides": [6], "by": 3, "purpose": "pain"}');
INSERT INTO "events" VALUES(13,1,'LabelSet','{"actor": 3, "name": "secret würm", "value": null}');
INSERT INTO "events" VALUES(13,2,'LabelSet','{"actor": 3, "name": "würm", "value": "Tergus"}');
INSERT INTO "events" VALUES(13,3,'CounterSet','{"actor": 3, "name": "hosted Tergus", "value": 1}');
INSERT INTO "events" VALUES(13,4,'Drawn','{"table": "Tergus pains", "roll": 4, "name": "Step on a Crack", "text": "Presence tests are at minus 2."}');
INSERT INTO "events" VALUES(13,5,'CounterSet','{"actor": 3, "name": "Tergus pains 4", "value": 1}');
INSERT INTO "events" VALUES(14,0,'Rolled','{"notation": "d6", "faces": [3], "total": 3, "sides": [6], "by": 2, "purpose": "pain"}');
INSERT INTO "events" VALUES(14,1,'LabelSet','{"actor": 2, "name": "secret würm", "value": "yes"}');
INSERT INTO "events" VALUES(14,2,'LabelSet','{"actor": 2, "name": "würm", "value": "Cruor"}');
INSERT INTO "events" VALUES(14,3,'CounterSet','{"actor": 2, "name": "hosted Cruor", "value": 1}');
INSERT INTO "events" VALUES(14,4,'Drawn','{"table": "Cruor pains", "roll": 3, "name": "Cold Sweats", "text": "Strength and agility tests are 2 DR harder."}');
INSERT INTO "events" VALUES(14,5,'CounterSet','{"actor": 2, "name": "Cruor pains 3", "value": 1}');
INSERT INTO "events" VALUES(15,0,'Rolled','{"notation": "d6", "faces": [3], "total": 3, "sides": [6], "by": 1, "purpose": "dose"}');
INSERT INTO "events" VALUES(15,1,'Rolled','{"notation": "d6", "faces": [2], "total": 2, "sides": [6], "by": 1, "purpose": ""}');
INSERT INTO "events" VALUES(15,2,'Rolled','{"notation": "d20", "faces": [8], "total": 8, "sides": [20], "by": 1, "purpose": "addiction"}');
INSERT INTO "events" VALUES(15,3,'ItemsSet','{"actor": 1, "items": [{"name": "Blaster", "source": "weapons 7", "equipped": false, "secret": false}]}');
INSERT INTO "events" VALUES(15,4,'CounterSet','{"actor": 1, "name": "last took StarDust", "value": 1}');
INSERT INTO "events" VALUES(15,5,'CounterSet','{"actor": 1, "name": "uses of StarDust", "value": 1}');
INSERT INTO "events" VALUES(15,6,'ConditionSet','{"actor": 1, "name": "on StarDust", "rounds": null}');
INSERT INTO "events" VALUES(15,7,'CounterSet','{"actor": 1, "name": "on StarDust hours", "value": 2}');
INSERT INTO "events" VALUES(15,8,'CounterSet','{"actor": 1, "name": "addicted to StarDust", "value": 1}');
INSERT INTO "events" VALUES(16,0,'Drawn','{"table": "torments", "roll": 31, "name": "Something hidden stirs in the Bitter Void", "text": "A spark flares there, and everyone hears the thrashing."}');
INSERT INTO "events" VALUES(16,1,'ValueSet','{"name": "torments", "value": "31"}');
INSERT INTO "events" VALUES(17,0,'CounterSet','{"actor": 3, "name": "hp", "value": 0}');
INSERT INTO "events" VALUES(17,1,'CounterSet','{"actor": 3, "name": "broken roll due", "value": 1}');
INSERT INTO "events" VALUES(18,0,'Rolled','{"notation": "d4", "faces": [3], "total": 3, "sides": [4], "by": 3, "purpose": "broken"}');
INSERT INTO "events" VALUES(18,1,'Rolled','{"notation": "d2", "faces": [2], "total": 2, "sides": [2], "by": 3, "purpose": ""}');
INSERT INTO "events" VALUES(18,2,'CounterSet','{"actor": 3, "name": "hp", "value": 0}');
INSERT INTO "events" VALUES(18,3,'CounterSet','{"actor": 3, "name": "broken roll due", "value": 0}');
INSERT INTO "events" VALUES(18,4,'CounterSet','{"actor": 3, "name": "full blockage", "value": 0}');
INSERT INTO "events" VALUES(18,5,'ConditionSet','{"actor": 3, "name": "hemorrhaging", "rounds": null}');
INSERT INTO "events" VALUES(18,6,'CounterSet','{"actor": 3, "name": "hemorrhaging hours", "value": 2}');
INSERT INTO "events" VALUES(19,0,'CounterSet','{"actor": 1, "name": "days unfed", "value": 1}');
INSERT INTO "events" VALUES(19,1,'CounterSet','{"actor": 1, "name": "unfed on", "value": 1}');
INSERT INTO "events" VALUES(20,0,'Rolled','{"notation": "d20", "faces": [3], "total": 3, "sides": [20], "by": 1, "purpose": "test"}');
INSERT INTO "events" VALUES(21,0,'Rolled','{"notation": "d20", "faces": [9], "total": 9, "sides": [20], "by": 1, "purpose": "test"}');
INSERT INTO "events" VALUES(21,1,'CounterSet','{"actor": 1, "name": "favors", "value": 1}');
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
, secret INTEGER NOT NULL DEFAULT 0, unspoken TEXT NOT NULL DEFAULT '', working TEXT NOT NULL DEFAULT '');
INSERT INTO "exchanges" VALUES(1,'2026-12-31T11:41:53.647746+00:00','typed','add hero Jinx with agility 2, presence 1, strength minus 1, toughness 0, 6 hit points, armor tier 1, weapon d6, 2 favors','done','add_hero','{"name": "Jinx", "traits": [["agi", 2], ["armor", 1], ["favors", 2], ["hp", 6], ["pre", 1], ["str", -1], ["tou", 0], ["weapon", "d6"]]}','Jinx added.','Jinx added.
6 of 6 HP, AGI +2, PRE +1, STR -1, TOU +0, armor tier 1, weapon d6, 2 favors',NULL,NULL,'adding Jinx',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(2,'2026-12-31T11:41:53.659297+00:00','typed','add hero Gideon with agility 0, presence 2, strength minus 1, toughness 1, 5 hit points, weapon d4, 3 favors, 4 neuromancy points','done','add_hero','{"name": "Gideon", "traits": [["agi", 0], ["favors", 3], ["hp", 5], ["np", 4], ["pre", 2], ["str", -1], ["tou", 1], ["weapon", "d4"]]}','Gideon added.','Gideon added.
5 of 5 HP, AGI +0, PRE +2, STR -1, TOU +1, weapon d4, 3 favors, 4 NP',NULL,NULL,'adding Gideon',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(3,'2026-12-31T11:41:53.668878+00:00','typed','add hero Mara with agility minus 1, presence 0, strength 3, toughness 2, 11 hit points, armor tier 2, weapon d8, 1 favor','done','add_hero','{"name": "Mara", "traits": [["agi", -1], ["armor", 2], ["favors", 1], ["hp", 11], ["pre", 0], ["str", 3], ["tou", 2], ["weapon", "d8"]]}','Mara added.','Mara added.
11 of 11 HP, AGI -1, PRE +0, STR +3, TOU +2, armor tier 2, weapon d8, 1 favor',NULL,NULL,'adding Mara',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(4,'2026-12-31T11:41:53.676600+00:00','typed','add 3 raiders with 7 hit points, morale 7, armor tier 1, weapon d6','done','add_foes','{"kind": "raiders", "count": 3, "traits": [["armor", 1], ["hp", 7], ["morale", 7], ["weapon", "d6"]]}','Raiders 1 to 3.','Raiders 1 to 3.
7 of 7 HP, morale 7, armor tier 1, weapon d6',NULL,NULL,'adding raiders 1 to 3',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(5,'2026-12-31T11:41:53.684050+00:00','typed','add scientist with 8 hit points, morale 12, weapon d2','done','add_foes','{"kind": "scientist", "traits": [["hp", 8], ["morale", 12], ["weapon", "d2"]]}','Scientist, 8 hit points.','Scientist, 8 hit points.
8 of 8 HP, morale 12, weapon d2',NULL,NULL,'adding scientist',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(6,'2026-12-31T11:41:53.735833+00:00','typed','add obstacle hatch with 18 hit points','done','add_obstacle','{"name": "hatch", "traits": [["hp", 18]]}','Hatch, 18 hit points.','Hatch, 18 hit points.',NULL,NULL,'adding hatch',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(7,'2026-12-31T11:41:53.739769+00:00','typed','set torment die to d12','done','set_torment_die','{"notation": "d12"}','Torment die d12.','Torment die d12.',NULL,NULL,'torment die d12',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(8,'2026-12-31T11:41:53.741980+00:00','typed','default DR 12','done','set_target','{"target": 12}','DR 12.','DR 12.',NULL,NULL,'DR 12',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(9,'2026-12-31T11:41:53.747669+00:00','typed','add a Yachthole called Nancy','done','add_ship','{"model": "Yachthole", "name": "Nancy"}','Nancy added.','Nancy added.
Nancy: Yachthole, 33 of 33 HP, piloting DR 14, astrosecs a day: 1.5.',NULL,NULL,'adding Nancy',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(10,'2026-12-31T11:41:53.752638+00:00','typed','Jinx has 30 credits','done','set_trait','{"who": "Jinx", "trait": "credits", "value": 30}','Jinx has 30 credits.','Jinx has 30 credits.',NULL,NULL,'Jinx has 30 credits',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(11,'2026-12-31T11:41:53.756454+00:00','typed','Jinx buys a blaster','done','buy','{"who": "Jinx", "item": "Blaster"}','Jinx buys Blaster: 15 credits, 15 left.','Jinx buys Blaster: 15 credits, 15 left.
Blaster (page 46). Deals d6 damage, for 4 charges a shot.',NULL,NULL,'Jinx buys Blaster',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(12,'2026-12-31T11:41:53.762983+00:00','typed','Jinx shoots raider 1','done','attack','{"who": "Jinx", "on": "raider 1", "style": "ranged"}','Hit, Jinx. 2 damage, raider 1 has 5 left.','Hit, Jinx. 2 damage, raider 1 has 5 left.
Jinx: d20 [15] + 1 PRE = 16 against DR 12
Blaster: d6 [3] = 3
3 - armor d2 [1] = 2
Blaster: 20 charges left',16,1,'raider 1 takes 2',NULL,NULL,0,'','15 on the die, plus 1, against 12.');
INSERT INTO "exchanges" VALUES(13,'2026-12-31T11:41:53.767286+00:00','typed','Mara is infected with Tergus','done','infect','{"who": "Mara", "wurm": "Tergus"}','Mara is infected. Würm on screen.','Mara is infected. Würm on screen.
Würm 6: Tergus (page 78). The spinal würm, which twists the back and causes seizures.
Mara, Tergus pains 4: Step on a Crack (page 78). Presence tests are at minus 2.',NULL,NULL,'infecting Mara',NULL,NULL,0,'Mara is infected. Tergus. Mara: Step on a Crack. Presence tests are at minus 2.','The würm''s dice are on screen.');
INSERT INTO "exchanges" VALUES(14,'2026-12-31T11:41:53.771715+00:00','typed','secret Gideon is infected with Cruor','done','infect','{"who": "Gideon", "wurm": "Cruor", "secret": "secret"}','','Gideon is infected. Würm on screen.
Würm 2: Cruor (page 70). The blood würm, which sets the veins boiling.
Gideon, Cruor pains 3: Cold Sweats (page 71). Strength and agility tests are 2 DR harder.',NULL,NULL,'a secret',NULL,'soft',1,'Gideon is infected. Cruor. Gideon: Cold Sweats. Strength and agility tests are 2 DR harder.','The würm''s dice are on screen.');
INSERT INTO "exchanges" VALUES(15,'2026-12-31T11:41:53.776072+00:00','typed','Jinx takes StarDust','done','dose','{"who": "Jinx", "drug": "StarDust"}','Jinx is on StarDust, 2 hours. Addicted.','Jinx is on StarDust, 2 hours. Addicted.
StarDust (page 63). For d6 hours you have +1 strength and toughness, and minus 1 presence. 2 doses in 6 give minus 1 to every ability instead. Addictive on 1 to 8 on a d20.
bad dose: d6 [3] = 3, on 2 or under
d6 [2] = 2
addiction: d20 [8] = 8, on 8 or under',NULL,NULL,'Jinx''s StarDust',NULL,NULL,0,'For d6 hours you have +1 strength and toughness, and minus 1 presence. 2 doses in 6 give minus 1 to every ability instead. Addictive on 1 to 8 on a d20.','');
INSERT INTO "exchanges" VALUES(16,'2026-12-31T11:41:53.778941+00:00','typed','torment 3 1','done','torment','{"entry": [3, 1]}','The first torment: 3, 1. On screen.','The first torment: 3, 1. On screen.
Torments 31: Something hidden stirs in the Bitter Void (page 21). A spark flares there, and everyone hears the thrashing.',NULL,NULL,'the torment',NULL,NULL,0,'Something hidden stirs in the Bitter Void. A spark flares there, and everyone hears the thrashing.','');
INSERT INTO "exchanges" VALUES(17,'2026-12-31T11:41:53.782903+00:00','typed','Mara takes 11','done','damage','{"who": "Mara", "amount": 11}','Mara takes 11 and is Broken.','Mara takes 11 and is Broken.',NULL,NULL,'Mara takes 11',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(18,'2026-12-31T11:41:53.786824+00:00','typed','Mara broken roll','done','broken_roll','{"who": "Mara"}','Mara is hemorrhaging: 2 hours to live, untreated.','Mara is hemorrhaging: 2 hours to live, untreated.
d4 [3] = 3: Hemorrhage (page 41). Dead in d2 hours unless treated. Every DR is 4 higher, and 6 higher in the last hour.',3,NULL,'Mara''s broken roll',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(19,'2026-12-31T11:41:53.790823+00:00','typed','Jinx goes without food','done','go_hungry','{"who": "Jinx"}','Jinx, 1 day without food.','Jinx, 1 day without food.',NULL,NULL,'going without food',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(20,'2026-12-31T11:41:53.794789+00:00','typed','Jinx agility test','done','check','{"stat": "agi", "who": "Jinx"}','Fail, Jinx, 5.','Fail, Jinx, 5.
Jinx: d20 [3] + 2 AGI = 5 against DR 12',5,0,NULL,NULL,NULL,0,'','3 on the die, plus 2, against 12.');
INSERT INTO "exchanges" VALUES(21,'2026-12-31T11:41:53.800029+00:00','typed','Jinx favor reroll','done','check','{"stat": "agi", "who": "Jinx", "boons": [["reroll", "Jinx", "Jinx", 0]]}','Fail, Jinx, 11. Jinx has 1 favor.','Fail, Jinx, 11. Jinx has 1 favor.
Jinx: d20 [9] + 2 AGI = 11 against DR 12',11,0,'the correction','mend',NULL,0,'','9 on the die, plus 2, against 12.');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
COMMIT;
