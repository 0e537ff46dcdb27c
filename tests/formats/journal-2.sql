-- A campaign in the second format. Never edit this: every version must open it.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'journal','exchanges_and_events','2026-12-31 08:16:07.785147+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'journal','secrets_and_gear','2026-12-31 08:16:07.785633+00:00');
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
INSERT INTO "events" VALUES(1,0,'ActorAdded','{"actor": 1, "role": "hero", "kind": "Durn", "number": null, "counters": {"armor": 10, "hp": 10, "max_hp": 10}}');
INSERT INTO "events" VALUES(1,1,'LabelSet','{"actor": 1, "name": "form", "value": "Dwarf"}');
INSERT INTO "events" VALUES(1,2,'LabelSet','{"actor": 1, "name": "class", "value": "Guardian"}');
INSERT INTO "events" VALUES(1,3,'ItemsSet','{"actor": 1, "items": [{"name": "Shield Gloves", "source": "Guardian", "equipped": true, "secret": false}]}');
INSERT INTO "events" VALUES(2,0,'ActorAdded','{"actor": 2, "role": "foe", "kind": "skeleton", "number": 1, "counters": {"all_rolls": 2, "hp": 10, "max_hp": 10, "estimated": 1}}');
INSERT INTO "events" VALUES(2,1,'ActorAdded','{"actor": 3, "role": "foe", "kind": "skeleton", "number": 2, "counters": {"all_rolls": 2, "hp": 10, "max_hp": 10, "estimated": 1}}');
INSERT INTO "events" VALUES(3,0,'CounterSet','{"actor": 2, "name": "hp", "value": 6}');
INSERT INTO "events" VALUES(4,0,'CounterSet','{"actor": 2, "name": "hp", "value": 5}');
INSERT INTO "events" VALUES(5,0,'Drawn','{"table": "cursed", "roll": 47, "name": "Ring of Flame", "text": "Your attacks deal an extra d6 of fire. Anything you carry that can burn smolders to nothing over time."}');
INSERT INTO "events" VALUES(5,1,'Found','{"items": [{"name": "Ring of Flame", "source": "cursed 47", "equipped": false, "secret": true}]}');
INSERT INTO "events" VALUES(5,2,'ValueSet','{"name": "loot_holder", "value": 0}');
INSERT INTO "events" VALUES(5,3,'ValueSet','{"name": "loot_table", "value": "cursed"}');
INSERT INTO "events" VALUES(5,4,'ItemsSet','{"actor": 1, "items": [{"name": "Shield Gloves", "source": "Guardian", "equipped": true, "secret": false}, {"name": "Ring of Flame", "source": "cursed 47", "equipped": false, "secret": true}]}');
INSERT INTO "events" VALUES(5,5,'ValueSet','{"name": "loot_holder", "value": 1}');
INSERT INTO "events" VALUES(6,0,'TimerSet','{"id": 4, "name": "ambush", "number": 1, "unit": "rounds", "left": 3, "repeat": null, "running": true, "length": 3, "secret": true}');
INSERT INTO "events" VALUES(7,0,'TimerSet','{"id": 5, "name": "world", "number": 1, "unit": "beats", "left": 8, "repeat": null, "running": true, "length": 8, "secret": false}');
INSERT INTO "events" VALUES(8,0,'ActorAdded','{"actor": 6, "role": "vehicle", "kind": "cart", "number": null, "counters": {"chunks": 2, "hp": 20, "max_hp": 20, "chunk 1": 10, "chunk 2": 10}}');
INSERT INTO "events" VALUES(8,1,'LabelSet','{"actor": 6, "name": "speed", "value": "fast"}');
INSERT INTO "events" VALUES(9,0,'TallySet','{"actor": 1, "name": "hero coin", "value": 1}');
INSERT INTO "events" VALUES(10,0,'TallySet','{"actor": 1, "name": "hero coin", "value": null}');
INSERT INTO "events" VALUES(10,1,'TallySet','{"actor": 1, "name": "coin on effort", "value": 1}');
INSERT INTO "events" VALUES(11,0,'Rolled','{"notation": "d6", "faces": [2], "total": 2, "sides": [6]}');
INSERT INTO "events" VALUES(11,1,'Rolled','{"notation": "d12", "faces": [10], "total": 10, "sides": [12]}');
INSERT INTO "events" VALUES(11,2,'TallySet','{"actor": 1, "name": "coin on effort", "value": null}');
INSERT INTO "events" VALUES(12,0,'Rolled','{"notation": "d20", "faces": [3], "total": 3, "sides": [20]}');
INSERT INTO "events" VALUES(12,1,'Rolled','{"notation": "d20", "faces": [9], "total": 9, "sides": [20]}');
INSERT INTO "events" VALUES(12,2,'Rolled','{"notation": "d20", "faces": [4], "total": 4, "sides": [20]}');
INSERT INTO "events" VALUES(12,3,'Rolled','{"notation": "d20", "faces": [16], "total": 16, "sides": [20]}');
INSERT INTO "events" VALUES(12,4,'Rolled','{"notation": "d20", "faces": [15], "total": 15, "sides": [20]}');
INSERT INTO "events" VALUES(12,5,'Rolled','{"notation": "d2", "faces": [2], "total": 2, "sides": [2]}');
INSERT INTO "events" VALUES(12,6,'Rolled','{"notation": "d2", "faces": [2], "total": 2, "sides": [2]}');
INSERT INTO "events" VALUES(12,7,'Rolled','{"notation": "d2", "faces": [1], "total": 1, "sides": [2]}');
INSERT INTO "events" VALUES(12,8,'Rolled','{"notation": "d2", "faces": [1], "total": 1, "sides": [2]}');
INSERT INTO "events" VALUES(12,9,'Rolled','{"notation": "d2", "faces": [2], "total": 2, "sides": [2]}');
INSERT INTO "events" VALUES(12,10,'Rolled','{"notation": "d11", "faces": [1], "total": 1, "sides": [11]}');
INSERT INTO "events" VALUES(12,11,'Rolled','{"notation": "d20", "faces": [13], "total": 13, "sides": [20]}');
INSERT INTO "events" VALUES(12,12,'Rolled','{"notation": "d20", "faces": [14], "total": 14, "sides": [20]}');
INSERT INTO "events" VALUES(12,13,'Drafted','{"draft": {"role": "hero", "name": "Morvodan", "counters": {"basic": 3, "dex": 2, "str": 1, "armor": 10, "hp": 10, "max_hp": 10}, "labels": {"form": "Small Folk", "class": "Shadow"}, "items": [{"name": "Thief''s Hood", "source": "Shadow", "equipped": true, "secret": false}, {"name": "Meditation Beads", "source": "gear list", "equipped": true, "secret": false}, {"name": "Walking Stick", "source": "gear list", "equipped": true, "secret": false}], "count": 1}}');
INSERT INTO "events" VALUES(12,14,'Drawn','{"table": "Alfheim hero types", "roll": 3, "name": "Small Folk Shadow", "text": "Build for DEX and basic effort."}');
INSERT INTO "events" VALUES(12,15,'Drawn','{"table": "Alfheim hero gear", "roll": 9, "name": "Outcast", "text": "A Walking Stick and Meditation Beads."}');
INSERT INTO "events" VALUES(12,16,'Drawn','{"table": "Alfheim origins", "roll": 4, "name": "Iron Knights closing the under realm", "text": ""}');
INSERT INTO "events" VALUES(12,17,'Drawn','{"table": "Alfheim stories", "roll": 16, "name": "Kathic exile from the jungle", "text": ""}');
INSERT INTO "events" VALUES(12,18,'Drawn','{"table": "Alfheim quotes", "roll": 15, "name": "Hails from a realm of magic", "text": ""}');
INSERT INTO "events" VALUES(13,0,'SettingChosen','{"name": "wake word", "value": "Oracle"}');
INSERT INTO "events" VALUES(14,0,'Rolled','{"notation": "d20", "faces": [15], "total": 15, "sides": []}');
INSERT INTO "events" VALUES(14,1,'CallsSet','{"calls": [{"actor": 1, "command": "attempt", "slots": {"stat": "str", "who": "Durn", "on": "skeleton 2", "reported": [["face", 15]], "judged": 1, "bonus": 0}}]}');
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
INSERT INTO "exchanges" VALUES(1,'2026-12-31T08:16:08.448055+00:00','typed','add hero Durn, a dwarf guardian','done','add_hero','{"name": "Durn", "form": "Dwarf", "hero_class": "Guardian"}','Durn added.','Durn added.
Dwarf Guardian, 10 of 10 HP, armor 11, CON +1, CHA +1',NULL,NULL,'adding Durn',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(2,'2026-12-31T08:16:08.454197+00:00','typed','add 2 skeletons','done','add_foes','{"kind": "skeleton", "count": 2}','Skeletons 1 and 2.','Skeletons 1 and 2.
10 of 10 HP (our estimate), bonus +2
Actions a turn: 1.
Weapon: Weapon effort. A critical failure breaks the weapon, leaving it basic attacks.
Death Touch: A STR attack that burns bare skin for magic damage.
Spear Fighter: Most carry spears that reach near.
Slow as Death: It cannot move far in one action.
Animated Bits: Its pieces fight on after it falls, at best with hard attempts for basic effort.
Legion of the Dead: A horde may top 100, but attacks in waves of 4 to 8.
Controlled by an Object: Most hordes are tied to a relic. Its master controls them, and breaking it turns them to dust.',NULL,NULL,'adding skeletons 1 and 2',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(3,'2026-12-31T08:16:08.459120+00:00','typed','skeleton 1 takes 4','done','damage','{"who": "skeleton 1", "amount": 4}','Skeleton 1 takes 4, 6 left.','Skeleton 1 takes 4, 6 left.',NULL,NULL,'skeleton 1 takes 4',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(4,'2026-12-31T08:16:08.461694+00:00','typed','I meant 5','done','damage','{"who": "skeleton 1", "amount": 5}','Skeleton 1 takes 5, 5 left.','Skeleton 1 takes 5, 5 left.',NULL,NULL,'the correction','mend',NULL,0,'','');
INSERT INTO "exchanges" VALUES(5,'2026-12-31T08:16:08.464159+00:00','typed','secret cursed loot 47 for Durn','done','look_up_loot','{"table": "cursed", "entry": 47, "who": "Durn", "secret": "secret"}','','Ring of Flame, for Durn.
Cursed 47: Ring of Flame (item, page 202). Your attacks deal an extra d6 of fire. Anything you carry that can burn smolders to nothing over time.',NULL,NULL,'a secret',NULL,'soft',1,'Ring of Flame. Your attacks deal an extra d6 of fire. Anything you carry that can burn smolders to nothing over time.','');
INSERT INTO "exchanges" VALUES(6,'2026-12-31T08:16:08.466583+00:00','typed','secret timer 3 called ambush','done','start_timer','{"length": 3, "name": "ambush", "secret": "secret"}','','Ambush in 3 rounds.',NULL,NULL,'a secret',NULL,'soft',1,'Ambush in 3 rounds.','');
INSERT INTO "exchanges" VALUES(7,'2026-12-31T08:16:08.468866+00:00','typed','start the world timer','done','world_timer','{}','World in 8.','World in 8.',NULL,NULL,'starting the world timer',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(8,'2026-12-31T08:16:08.473570+00:00','typed','add fast vehicle cart with 2 chunks','done','add_vehicle','{"name": "cart", "chunks": 2, "speed": "fast"}','Cart, 2 chunks.','Cart, 2 chunks.',NULL,NULL,'adding cart',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(9,'2026-12-31T08:16:08.476664+00:00','typed','give Durn a hero coin','done','give_coin','{"who": "Durn"}','Durn has a coin.','Durn has a coin.',NULL,NULL,'Durn has a coin',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(10,'2026-12-31T08:16:08.479819+00:00','typed','Durn spends his coin','done','spend_coin','{"who": "Durn"}','Ultimate on Durn''s next effort.','Ultimate on Durn''s next effort.',NULL,NULL,'spending Durn''s coin',NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(11,'2026-12-31T08:16:08.482861+00:00','typed','Durn weapon effort','done','roll_effort','{"who": "Durn", "effort": "weapon"}','12 effort, Durn.','12 effort, Durn.
weapon effort: d6 [2] + d12 [10] = 12',12,NULL,'Durn''s effort',NULL,NULL,0,'','Effort 2 and 10.');
INSERT INTO "exchanges" VALUES(12,'2026-12-31T08:16:08.485795+00:00','typed','generate a hero','done','generate_hero','{}','On screen.','On screen.
Morvodan: Small Folk Shadow, 10 of 10 HP, armor 10, STR +1, DEX +2, WIS +2, basic effort +3, magic effort +1. Thief''s Hood, Meditation Beads, Walking Stick.
Alfheim hero types 3: Small Folk Shadow (page 191). Build for DEX and basic effort.
Alfheim hero gear 9: Outcast (page 192). A Walking Stick and Meditation Beads.
Alfheim origins 4: Iron Knights closing the under realm (page 190).
Alfheim stories 16: Kathic exile from the jungle (page 191).
Alfheim quotes 15: Hails from a realm of magic (page 192).',NULL,NULL,'the new hero',NULL,NULL,0,'Morvodan. Small Folk Shadow. Build for DEX and basic effort. Outcast. A Walking Stick and Meditation Beads. Iron Knights closing the under realm. Kathic exile from the jungle. Hails from a realm of magic.','');
INSERT INTO "exchanges" VALUES(13,'2026-12-31T08:16:08.548006+00:00','typed','set the wake word to Oracle','done','set_wake_word','{"name": "Oracle"}','I answer to Oracle.','I answer to Oracle.',NULL,NULL,NULL,NULL,NULL,0,'','');
INSERT INTO "exchanges" VALUES(14,'2026-12-31T08:16:08.553124+00:00','typed','Durn rolled 15 on a strength attempt on skeleton 2','done','attempt','{"stat": "str", "who": "Durn", "on": "skeleton 2", "reported": [["face", 15]]}','Success, Durn, 15 on the die. Effort?','Success, Durn, 15 on the die. Effort?
Durn: own d20 [15] = 15 against 10',15,1,'Durn''s roll',NULL,NULL,0,'','15 on the die, against 10.');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
COMMIT;
