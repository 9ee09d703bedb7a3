PRAGMA user_version = 0;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE channels (
	"key" TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	workspace TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	sessions TEXT NOT NULL, 
	minutes INTEGER NOT NULL, 
	debrief BOOLEAN NOT NULL, 
	ping TEXT, 
	spoilers INTEGER NOT NULL, 
	language TEXT, 
	timezone TEXT, 
	locale TEXT, 
	subscribed DOUBLE, 
	refused DOUBLE, 
	PRIMARY KEY ("key")
);
INSERT INTO "channels" VALUES('slack/T1/C2','slack','T1','C2',',race,',45,1,NULL,100,'pt','Europe/Lisbon',NULL,4084084800.0,NULL);
INSERT INTO "channels" VALUES('discord/4194304000/1586055729943412738','discord','4194304000','1586055729943412738',',race,',30,1,'77',0,NULL,NULL,'en-US',4084084800.0,NULL);
CREATE TABLE editions (
	subject TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	content TEXT NOT NULL, 
	seen DOUBLE NOT NULL, 
	PRIMARY KEY (subject, number)
);
INSERT INTO "editions" VALUES('2099/mirelake/race/result',1,'[["maravel", "Teo Maravel", 1, 25.0, "classified"], ["okandi", "Juno Okandi", 2, 18.0, "classified"], ["solvane", "Emeric Solvane", 3, 15.0, "classified"], ["quillon", "Rafe Quillon", 4, 12.0, "classified"], ["varnholt", "Ilka Varnholt", 5, 10.0, "classified"], ["castevar", "Nilo Castevar", 6, 8.0, "classified"], ["brenneke", "Yara Brenneke", 7, 6.0, "classified"], ["halloway", "Wren Halloway", 8, 4.0, "classified"], ["tandel", "Osric Tandel", 9, 2.0, "classified"], ["dravik", "Sana Dravik", 10, 1.0, "classified"], ["ekvarra", "Lumi Ekvarra", 11, 0.0, "classified"], ["pellucci", "Dario Pellucci", 12, 0.0, "classified"], ["zandros", "Mirel Zandros", 13, 0.0, "classified"], ["ulvestam", "Bram Ulvestam", 14, 0.0, "classified"], ["gerravel", "Anouk Gerravel", 15, 0.0, "classified"], ["furubane", "Kaito Furubane", null, 0.0, "retired"]]',4084084800.0);
CREATE TABLE hidden_replies (
	"key" TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	reply TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	PRIMARY KEY ("key"), 
	FOREIGN KEY(channel) REFERENCES channels ("key") ON DELETE CASCADE
);
INSERT INTO "hidden_replies" VALUES('bc4b79f83e5589c56d077ed001a2e761','slack/T1/C2','{"lead":"Teo Maravel won the 2099 Lunarian Grand Prix for Aurora Racing, from 1st on the grid. 54 laps, 25 points. Juno Okandi and Emeric Solvane completed the top three.","cards":[{"title":"2099 Lunarian Grand Prix","table":{"columns":[{"title":"Pos","numeric":true,"optional":false},{"title":"Driver","numeric":false,"optional":false},{"title":"Time","numeric":true,"optional":false},{"title":"Pts","numeric":true,"optional":false},{"title":"Grid","numeric":true,"optional":true},{"title":"Team","numeric":false,"optional":true},{"title":"Laps","numeric":true,"optional":true}],"rows":[["1","Maravel","1:12:57.801","25","1","Aurora Racing","54"],["2","Okandi","+0.553","18","2","Kestrel","54"],["3","Solvane","+0.976","15","5","Borealis","54"],["4","Quillon","+3.296","12","3","Kestrel","54"],["5","Varnholt","+3.913","10","4","Aurora Racing","54"],["6","Castevar","+9.161","8","9","Tempesta","54"],["7","Brenneke","+11.970","6","6","Ironwood","54"],["8","Halloway","+12.370","4","10","Tempesta","54"],["9","Tandel","+16.414","2","8","Meridian","54"],["10","Dravik","+17.847","1","11","Borealis","54"]]},"notes":["Juno Okandi set the fastest lap of the 2099 Lunarian Grand Prix: 1:17.111 on lap 41."],"buttons":[{"label":"Full table","call":{"name":"get_race_results","args":{"season":2099,"round":5,"session":null,"limit":200},"focus":null}},{"label":"Qualifying","call":{"name":"get_qualifying","args":{"season":2099,"round":5},"focus":null}},{"label":"Pace of the top two","call":{"name":"compare_lap_times","args":{"season":2099,"round":5,"drivers":["maravel","okandi"]},"focus":null}}],"chart":null,"source":"Source: an invented season, not real races · 2099 Lunarian Grand Prix"}],"buttons":[],"language":"en","rests_on":[2099,5]}',4085294400.0);
CREATE TABLE jolpica_requests (
	id INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE model_calls (
	platform TEXT NOT NULL, 
	workspace TEXT NOT NULL, 
	day TEXT NOT NULL, 
	calls INTEGER NOT NULL, 
	PRIMARY KEY (platform, workspace, day)
);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	channel TEXT NOT NULL, 
	event TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	urgent BOOLEAN NOT NULL, 
	due DOUBLE, 
	expires DOUBLE NOT NULL, 
	failures INTEGER DEFAULT '0' NOT NULL, 
	owner TEXT, 
	sent DOUBLE, 
	edition INTEGER, 
	complete BOOLEAN, 
	thread TEXT, 
	CONSTRAINT outbox_once UNIQUE (channel, event), 
	FOREIGN KEY(channel) REFERENCES channels ("key") ON DELETE CASCADE, 
	FOREIGN KEY(owner) REFERENCES replicas (id) ON DELETE SET NULL
);
CREATE TABLE questions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	platform TEXT NOT NULL, 
	workspace TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	thread TEXT, 
	speaker TEXT NOT NULL, 
	received DOUBLE NOT NULL, 
	incoming TEXT NOT NULL, 
	stage INTEGER NOT NULL, 
	refusal TEXT, 
	answer TEXT, 
	remember BOOLEAN NOT NULL, 
	reserved_calls INTEGER DEFAULT '0' NOT NULL, 
	crashes INTEGER DEFAULT '0' NOT NULL, 
	owner TEXT, 
	progress_owner TEXT, 
	FOREIGN KEY(owner) REFERENCES replicas (id) ON DELETE SET NULL, 
	FOREIGN KEY(progress_owner) REFERENCES replicas (id) ON DELETE SET NULL
);
INSERT INTO "questions" VALUES(4,'slack','T1','C3','slack/T1/C3/1798215553.000017','UFAN',4084084800.0,'{"id": "T1:C3:1798215553.000017", "place": {"platform": "slack", "workspace": "T1", "channel": "C3", "thread": "1798215553.000017"}, "speaker": "UFAN", "text": "who won round 3?", "speaker_name": "", "call": null, "language": null, "opens_thread": false, "reply_to": {"thread": "1798215553.000017", "ts": "1798215553.000017", "heard": 1798215554.722371}}',2,NULL,'{"reply":{"lead":"Ilka Varnholt won the 2099 Calmeran Grand Prix for Aurora Racing, from 2nd on the grid. 44 laps, 25 points. Rafe Quillon and Juno Okandi completed the top three.","cards":[{"title":"2099 Calmeran Grand Prix","table":{"columns":[{"title":"Pos","numeric":true,"optional":false},{"title":"Driver","numeric":false,"optional":false},{"title":"Time","numeric":true,"optional":false},{"title":"Pts","numeric":true,"optional":false},{"title":"Grid","numeric":true,"optional":true},{"title":"Team","numeric":false,"optional":true},{"title":"Laps","numeric":true,"optional":true}],"rows":[["1","Varnholt","1:10:25.431","25","2","Aurora Racing","44"],["2","Quillon","+3.517","18","3","Kestrel","44"],["3","Okandi","+4.001","15","1","Kestrel","44"],["4","Maravel","+5.488","12","7","Aurora Racing","44"],["5","Dravik","+11.903","10","5","Borealis","44"],["6","Castevar","+14.492","8","8","Tempesta","44"],["7","Brenneke","+15.767","6","11","Ironwood","44"],["8","Solvane","+18.511","4","6","Borealis","44"],["9","Furubane","+19.238","2","10","Zephyr","44"],["10","Pellucci","+22.042","1","12","Ironwood","44"]]},"notes":["Rafe Quillon set the fastest lap of the 2099 Calmeran Grand Prix: 1:34.296 on lap 33."],"buttons":[{"label":"Full table","call":{"name":"get_race_results","args":{"season":2099,"round":3,"session":null,"limit":200},"focus":null}},{"label":"Qualifying","call":{"name":"get_qualifying","args":{"season":2099,"round":3},"focus":null}},{"label":"Pace of the top two","call":{"name":"compare_lap_times","args":{"season":2099,"round":3,"drivers":["varnholt","quillon"]},"focus":null}}],"chart":null,"source":"Source: an invented season, not real races · 2099 Calmeran Grand Prix"}],"buttons":[],"language":"en","rests_on":[2099,3]},"route":"direct","turn":"{\"question\":\"who won round 3?\",\"lead\":\"Ilka Varnholt won the 2099 Calmeran Grand Prix for Aurora Racing, from 2nd on the grid. 44 laps, 25 points. Rafe Quillon and Juno Okandi completed the top three.\",\"speaker\":\"\",\"language\":\"en\",\"tools\":[{\"name\":\"get_race_results\",\"args\":{\"season\":2099,\"round\":3},\"result\":{\"season\":2099,\"round\":3,\"race\":\"Calmeran Grand Prix\",\"date\":\"2099-05-03\",\"results\":[{\"position\":1,\"driver_id\":\"varnholt\",\"driver\":\"Ilka Varnholt\",\"team\":\"Aurora Racing\",\"grid\":2,\"laps\":44,\"status\":\"Finished\",\"points\":25,\"time\":\"1:10:25.431\",\"places_gained\":1,\"fastest_lap\":{\"rank\":6,\"lap\":30,\"time\":\"1:34.609\"}},{\"position\":2,\"driver_id\":\"quillon\",\"driver\":\"Rafe Quillon\",\"team\":\"Kestrel\",\"grid\":3,\"laps\":44,\"status\":\"Finished\",\"points\":18,\"gap\":\"+3.517\",\"fastest_lap\":{\"rank\":1,\"lap\":33,\"time\":\"1:34.296\"}},{\"position\":3,\"driver_id\":\"okandi\",\"driver\":\"Juno Okandi\",\"team\":\"Kestrel\",\"grid\":1,\"laps\":44,\"status\":\"Finished\",\"points\":15,\"gap\":\"+4.001\",\"fastest_lap\":{\"rank\":2,\"lap\":32,\"time\":\"1:34.339\"}},{\"position\":4,\"driver_id\":\"maravel\",\"driver\":\"Teo Maravel\",\"team\":\"Aurora Racing\",\"grid\":7,\"laps\":44,\"status\":\"Finished\",\"points\":12,\"gap\":\"+5.488\",\"fastest_lap\":{\"rank\":8,\"lap\":22,\"time\":\"1:34.853\"}},{\"position\":5,\"driver_id\":\"dravik\",\"driver\":\"Sana Dravik\",\"team\":\"Borealis\",\"grid\":5,\"laps\":44,\"status\":\"Finished\",\"points\":10,\"gap\":\"+11.903\",\"fastest_lap\":{\"rank\":5,\"lap\":36,\"time\":\"1:34.590\"}},{\"position\":6,\"driver_id\":\"castevar\",\"driver\":\"Nilo Castevar\",\"team\":\"Tempesta\",\"grid\":8,\"laps\":44,\"status\":\"Finished\",\"points\":8,\"gap\":\"+14.492\",\"fastest_lap\":{\"rank\":10,\"lap\":25,\"time\":\"1:35.178\"}},{\"position\":7,\"driver_id\":\"brenneke\",\"driver\":\"Yara Brenneke\",\"team\":\"Ironwood\",\"grid\":11,\"laps\":44,\"status\":\"Finished\",\"points\":6,\"gap\":\"+15.767\",\"fastest_lap\":{\"rank\":9,\"lap\":31,\"time\":\"1:35.132\"}},{\"position\":8,\"driver_id\":\"solvane\",\"driver\":\"Emeric Solvane\",\"team\":\"Borealis\",\"grid\":6,\"laps\":44,\"status\":\"Finished\",\"points\":4,\"gap\":\"+18.511\",\"fastest_lap\":{\"rank\":3,\"lap\":33,\"time\":\"1:34.582\"}},{\"position\":9,\"driver_id\":\"furubane\",\"driver\":\"Kaito Furubane\",\"team\":\"Zephyr\",\"grid\":10,\"laps\":44,\"status\":\"Finished\",\"points\":2,\"gap\":\"+19.238\",\"fastest_lap\":{\"rank\":14,\"lap\":21,\"time\":\"1:35.320\"}},{\"position\":10,\"driver_id\":\"pellucci\",\"driver\":\"Dario Pellucci\",\"team\":\"Ironwood\",\"grid\":12,\"laps\":44,\"status\":\"Finished\",\"points\":1,\"gap\":\"+22.042\",\"fastest_lap\":{\"rank\":12,\"lap\":22,\"time\":\"1:35.203\"}}],\"entries\":16,\"retirements\":1,\"fastest_lap\":{\"driver\":\"Rafe Quillon\",\"lap\":33,\"time\":\"1:34.296\"},\"most_places_gained\":[{\"driver\":\"Yara Brenneke\",\"places\":4,\"grid\":11,\"position\":7}],\"data_note\":\"an invented season, not real races\"},\"focus\":null}],\"rests_on\":[2099,3],\"contents\":[],\"pending\":null}","unused":null}',1,0,0,NULL,NULL);
INSERT INTO "questions" VALUES(5,'slack','T1','C1','slack/T1/C1/1798215553.000022','UFAN',4084084800.0,'{"id": "T1:C1:1798215553.000022", "place": {"platform": "slack", "workspace": "T1", "channel": "C1", "thread": "1798215553.000022"}, "speaker": "UFAN", "text": "who won round 3?", "speaker_name": "", "call": null, "language": null, "opens_thread": false, "reply_to": {"thread": "1798215553.000022", "ts": "1798215553.000022", "heard": 1798215554.7415693}}',3,NULL,NULL,1,0,0,NULL,NULL);
INSERT INTO "questions" VALUES(6,'slack','T1','C4',NULL,'UFAN',4084084800.0,'{"id": "795ceced00c4ec49af7b4cab67846568", "place": {"platform": "slack", "workspace": "T1", "channel": "C4", "thread": ""}, "speaker": "UFAN", "text": "who won round 3?", "speaker_name": "fan", "call": null, "language": null, "opens_thread": true, "reply_to": {"response_url": "http://127.0.0.1:0/respond/28", "quote": true}}',3,NULL,NULL,1,0,0,NULL,NULL);
INSERT INTO "questions" VALUES(7,'discord','4194304000','1586055729943412737',NULL,'700',4084084800.0,'{"id": "1586055729943412747", "place": {"platform": "discord", "workspace": "4194304000", "channel": "1586055729943412737", "thread": ""}, "speaker": "700", "text": "who won round 3?", "speaker_name": "fan700", "call": null, "language": null, "opens_thread": true, "reply_to": {"channel": "1586055729943412737", "message": "1586055729943412747", "application": "0", "token": null, "received": 1798215554.7653623}}',3,NULL,NULL,1,0,0,NULL,NULL);
INSERT INTO "questions" VALUES(8,'discord','4194304000','1586055729943412737',NULL,'700',4084084800.0,'{"id": "1586055729943412748", "place": {"platform": "discord", "workspace": "4194304000", "channel": "1586055729943412737", "thread": ""}, "speaker": "700", "text": "/f1 results round:4", "speaker_name": "fan700", "call": {"name": "get_race_results", "args": {"round": 4}, "focus": null}, "language": "en-US", "opens_thread": true, "reply_to": {"channel": "1586055729943412737", "message": null, "application": "900", "token": "secret1586055729943412749", "received": 1798215554.7655516}}',3,NULL,NULL,1,0,0,NULL,NULL);
CREATE TABLE receipts (
	"key" TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	workspace TEXT NOT NULL, 
	asker TEXT, 
	received DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "receipts" VALUES('slack/T1/T1%3AC1%3A1798215553.000005','slack','T1','slack/T1/UFAN',4084084800.0);
INSERT INTO "receipts" VALUES('slack/T1/T1%3AC2%3A1798215553.000011','slack','T1','slack/T1/UFAN',4084084800.0);
INSERT INTO "receipts" VALUES('discord/4194304000/1586055729943412743','discord','4194304000','discord/4194304000/700',4084084800.0);
INSERT INTO "receipts" VALUES('slack/T1/T1%3AC3%3A1798215553.000017','slack','T1','slack/T1/UFAN',4084084800.0);
INSERT INTO "receipts" VALUES('slack/T1/T1%3AC1%3A1798215553.000022','slack','T1','slack/T1/UFAN',4084084800.0);
INSERT INTO "receipts" VALUES('slack/T1/795ceced00c4ec49af7b4cab67846568','slack','T1','slack/T1/UFAN',4084084800.0);
INSERT INTO "receipts" VALUES('discord/4194304000/1586055729943412747','discord','4194304000','discord/4194304000/700',4084084800.0);
INSERT INTO "receipts" VALUES('discord/4194304000/1586055729943412748','discord','4194304000','discord/4194304000/700',4084084800.0);
CREATE TABLE replicas (
	id TEXT NOT NULL, 
	beat BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE speakers (
	thread TEXT NOT NULL, 
	speaker TEXT NOT NULL, 
	PRIMARY KEY (thread, speaker), 
	FOREIGN KEY(thread) REFERENCES threads ("key") ON DELETE CASCADE
);
INSERT INTO "speakers" VALUES('slack/T1/C1/1798215553.000005','UFAN');
INSERT INTO "speakers" VALUES('slack/T1/C2/1798215553.000011','UFAN');
INSERT INTO "speakers" VALUES('discord/4194304000/1586055729943412737/1586055729943412745','700');
INSERT INTO "speakers" VALUES('slack/T1/C3/1798215553.000017','UFAN');
INSERT INTO "speakers" VALUES('slack/T1/C1/1798215553.000022','UFAN');
CREATE TABLE threads (
	"key" TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	workspace TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	active DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "threads" VALUES('slack/T1/C1/1798215553.000005','slack','T1','C1',4084084800.0);
INSERT INTO "threads" VALUES('slack/T1/C2/1798215553.000011','slack','T1','C2',4084084800.0);
INSERT INTO "threads" VALUES('discord/4194304000/1586055729943412737/1586055729943412745','discord','4194304000','1586055729943412737',4084084800.0);
INSERT INTO "threads" VALUES('slack/T1/C3/1798215553.000017','slack','T1','C3',4084084800.0);
INSERT INTO "threads" VALUES('slack/T1/C1/1798215553.000022','slack','T1','C1',4084084800.0);
CREATE TABLE turns (
	id INTEGER NOT NULL, 
	thread TEXT NOT NULL, 
	turn TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(thread) REFERENCES threads ("key") ON DELETE CASCADE
);
INSERT INTO "turns" VALUES(1,'slack/T1/C1/1798215553.000005','{"question":"who won round 2?","lead":"Juno Okandi won the 2099 Norhaven Grand Prix for Kestrel, from 1st on the grid. 52 laps, 25 points. Emeric Solvane and Teo Maravel completed the top three.","speaker":"","language":"en","tools":[{"name":"get_race_results","args":{"season":2099,"round":2},"result":{"season":2099,"round":2,"race":"Norhaven Grand Prix","date":"2099-04-19","results":[{"position":1,"driver_id":"okandi","driver":"Juno Okandi","team":"Kestrel","grid":1,"laps":52,"status":"Finished","points":25,"time":"1:12:53.938","places_gained":0,"fastest_lap":{"rank":2,"lap":24,"time":"1:20.491"}},{"position":2,"driver_id":"solvane","driver":"Emeric Solvane","team":"Borealis","grid":3,"laps":52,"status":"Finished","points":18,"gap":"+2.188","fastest_lap":{"rank":3,"lap":38,"time":"1:20.498"}},{"position":3,"driver_id":"maravel","driver":"Teo Maravel","team":"Aurora Racing","grid":5,"laps":52,"status":"Finished","points":15,"gap":"+4.225","fastest_lap":{"rank":4,"lap":40,"time":"1:20.635"}},{"position":4,"driver_id":"dravik","driver":"Sana Dravik","team":"Borealis","grid":8,"laps":52,"status":"Finished","points":12,"gap":"+7.183","fastest_lap":{"rank":6,"lap":26,"time":"1:20.815"}},{"position":5,"driver_id":"varnholt","driver":"Ilka Varnholt","team":"Aurora Racing","grid":4,"laps":52,"status":"Finished","points":10,"gap":"+8.454","fastest_lap":{"rank":5,"lap":34,"time":"1:20.667"}},{"position":6,"driver_id":"quillon","driver":"Rafe Quillon","team":"Kestrel","grid":2,"laps":52,"status":"Finished","points":8,"gap":"+11.882","fastest_lap":{"rank":1,"lap":39,"time":"1:20.082"}},{"position":7,"driver_id":"brenneke","driver":"Yara Brenneke","team":"Ironwood","grid":6,"laps":52,"status":"Finished","points":6,"gap":"+13.258","fastest_lap":{"rank":12,"lap":25,"time":"1:21.098"}},{"position":8,"driver_id":"halloway","driver":"Wren Halloway","team":"Tempesta","grid":7,"laps":52,"status":"Finished","points":4,"gap":"+13.925","fastest_lap":{"rank":7,"lap":38,"time":"1:20.835"}},{"position":9,"driver_id":"castevar","driver":"Nilo Castevar","team":"Tempesta","grid":9,"laps":52,"status":"Finished","points":2,"gap":"+15.656","fastest_lap":{"rank":13,"lap":44,"time":"1:21.101"}},{"position":10,"driver_id":"gerravel","driver":"Anouk Gerravel","team":"Obsidian","grid":13,"laps":52,"status":"Finished","points":1,"gap":"+18.057","fastest_lap":{"rank":10,"lap":37,"time":"1:20.982"}}],"entries":16,"retirements":1,"fastest_lap":{"driver":"Rafe Quillon","lap":39,"time":"1:20.082"},"most_places_gained":[{"driver":"Sana Dravik","places":4,"grid":8,"position":4}],"data_note":"an invented season, not real races"},"focus":null}],"rests_on":[2099,2],"contents":[],"pending":null}');
INSERT INTO "turns" VALUES(2,'slack/T1/C2/1798215553.000011','{"question":"who won the last race?","lead":"Teo Maravel won the 2099 Lunarian Grand Prix for Aurora Racing, from 1st on the grid. 54 laps, 25 points. Juno Okandi and Emeric Solvane completed the top three.","speaker":"","language":"en","tools":[{"name":"get_race_results","args":{"season":2099,"race":"last"},"result":{"season":2099,"round":5,"race":"Lunarian Grand Prix","date":"2099-05-31","results":[{"position":1,"driver_id":"maravel","driver":"Teo Maravel","team":"Aurora Racing","grid":1,"laps":54,"status":"Finished","points":25,"time":"1:12:57.801","places_gained":0,"fastest_lap":{"rank":8,"lap":24,"time":"1:17.809"}},{"position":2,"driver_id":"okandi","driver":"Juno Okandi","team":"Kestrel","grid":2,"laps":54,"status":"Finished","points":18,"gap":"+0.553","fastest_lap":{"rank":1,"lap":41,"time":"1:17.111"}},{"position":3,"driver_id":"solvane","driver":"Emeric Solvane","team":"Borealis","grid":5,"laps":54,"status":"Finished","points":15,"gap":"+0.976","fastest_lap":{"rank":10,"lap":26,"time":"1:17.845"}},{"position":4,"driver_id":"quillon","driver":"Rafe Quillon","team":"Kestrel","grid":3,"laps":54,"status":"Finished","points":12,"gap":"+3.296","fastest_lap":{"rank":11,"lap":24,"time":"1:17.885"}},{"position":5,"driver_id":"varnholt","driver":"Ilka Varnholt","team":"Aurora Racing","grid":4,"laps":54,"status":"Finished","points":10,"gap":"+3.913","fastest_lap":{"rank":2,"lap":37,"time":"1:17.379"}},{"position":6,"driver_id":"castevar","driver":"Nilo Castevar","team":"Tempesta","grid":9,"laps":54,"status":"Finished","points":8,"gap":"+9.161","fastest_lap":{"rank":6,"lap":28,"time":"1:17.656"}},{"position":7,"driver_id":"brenneke","driver":"Yara Brenneke","team":"Ironwood","grid":6,"laps":54,"status":"Finished","points":6,"gap":"+11.970","fastest_lap":{"rank":7,"lap":37,"time":"1:17.797"}},{"position":8,"driver_id":"halloway","driver":"Wren Halloway","team":"Tempesta","grid":10,"laps":54,"status":"Finished","points":4,"gap":"+12.370","fastest_lap":{"rank":14,"lap":27,"time":"1:18.244"}},{"position":9,"driver_id":"tandel","driver":"Osric Tandel","team":"Meridian","grid":8,"laps":54,"status":"Finished","points":2,"gap":"+16.414","fastest_lap":{"rank":3,"lap":41,"time":"1:17.392"}},{"position":10,"driver_id":"dravik","driver":"Sana Dravik","team":"Borealis","grid":11,"laps":54,"status":"Finished","points":1,"gap":"+17.847","fastest_lap":{"rank":5,"lap":38,"time":"1:17.548"}}],"entries":16,"retirements":1,"fastest_lap":{"driver":"Juno Okandi","lap":41,"time":"1:17.111"},"most_places_gained":[{"driver":"Nilo Castevar","places":3,"grid":9,"position":6}],"data_note":"an invented season, not real races"},"focus":null}],"rests_on":[2099,5],"contents":[],"pending":null}');
INSERT INTO "turns" VALUES(3,'discord/4194304000/1586055729943412737/1586055729943412745','{"question":"who won round 2?","lead":"Juno Okandi won the 2099 Norhaven Grand Prix for Kestrel, from 1st on the grid. 52 laps, 25 points. Emeric Solvane and Teo Maravel completed the top three.","speaker":"fan700","language":"en","tools":[{"name":"get_race_results","args":{"season":2099,"round":2},"result":{"season":2099,"round":2,"race":"Norhaven Grand Prix","date":"2099-04-19","results":[{"position":1,"driver_id":"okandi","driver":"Juno Okandi","team":"Kestrel","grid":1,"laps":52,"status":"Finished","points":25,"time":"1:12:53.938","places_gained":0,"fastest_lap":{"rank":2,"lap":24,"time":"1:20.491"}},{"position":2,"driver_id":"solvane","driver":"Emeric Solvane","team":"Borealis","grid":3,"laps":52,"status":"Finished","points":18,"gap":"+2.188","fastest_lap":{"rank":3,"lap":38,"time":"1:20.498"}},{"position":3,"driver_id":"maravel","driver":"Teo Maravel","team":"Aurora Racing","grid":5,"laps":52,"status":"Finished","points":15,"gap":"+4.225","fastest_lap":{"rank":4,"lap":40,"time":"1:20.635"}},{"position":4,"driver_id":"dravik","driver":"Sana Dravik","team":"Borealis","grid":8,"laps":52,"status":"Finished","points":12,"gap":"+7.183","fastest_lap":{"rank":6,"lap":26,"time":"1:20.815"}},{"position":5,"driver_id":"varnholt","driver":"Ilka Varnholt","team":"Aurora Racing","grid":4,"laps":52,"status":"Finished","points":10,"gap":"+8.454","fastest_lap":{"rank":5,"lap":34,"time":"1:20.667"}},{"position":6,"driver_id":"quillon","driver":"Rafe Quillon","team":"Kestrel","grid":2,"laps":52,"status":"Finished","points":8,"gap":"+11.882","fastest_lap":{"rank":1,"lap":39,"time":"1:20.082"}},{"position":7,"driver_id":"brenneke","driver":"Yara Brenneke","team":"Ironwood","grid":6,"laps":52,"status":"Finished","points":6,"gap":"+13.258","fastest_lap":{"rank":12,"lap":25,"time":"1:21.098"}},{"position":8,"driver_id":"halloway","driver":"Wren Halloway","team":"Tempesta","grid":7,"laps":52,"status":"Finished","points":4,"gap":"+13.925","fastest_lap":{"rank":7,"lap":38,"time":"1:20.835"}},{"position":9,"driver_id":"castevar","driver":"Nilo Castevar","team":"Tempesta","grid":9,"laps":52,"status":"Finished","points":2,"gap":"+15.656","fastest_lap":{"rank":13,"lap":44,"time":"1:21.101"}},{"position":10,"driver_id":"gerravel","driver":"Anouk Gerravel","team":"Obsidian","grid":13,"laps":52,"status":"Finished","points":1,"gap":"+18.057","fastest_lap":{"rank":10,"lap":37,"time":"1:20.982"}}],"entries":16,"retirements":1,"fastest_lap":{"driver":"Rafe Quillon","lap":39,"time":"1:20.082"},"most_places_gained":[{"driver":"Sana Dravik","places":4,"grid":8,"position":4}],"data_note":"an invented season, not real races"},"focus":null}],"rests_on":[2099,2],"contents":[],"pending":null}');
CREATE INDEX questions_by_stage ON questions (stage, id);
CREATE INDEX questions_by_thread ON questions (thread, id);
CREATE INDEX receipts_by_asker ON receipts (asker, received);
CREATE INDEX threads_by_place ON threads (platform, workspace, channel);
CREATE INDEX threads_by_age ON threads (active);
CREATE INDEX turns_by_thread ON turns (thread, id);
CREATE INDEX outbox_by_due ON outbox (due);
CREATE INDEX outbox_by_owner ON outbox (owner);
CREATE INDEX outbox_by_subject ON outbox (subject, channel);
CREATE INDEX hidden_replies_by_channel ON hidden_replies (channel);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',0);
INSERT INTO "sqlite_sequence" VALUES('questions',8);
COMMIT;
