BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE drafts (
	manuscript_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	event_id INTEGER, 
	undo_to INTEGER, 
	CONSTRAINT pk_drafts PRIMARY KEY (manuscript_id, version), 
	CONSTRAINT fk_drafts_event_id FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE, 
	CONSTRAINT fk_drafts_manuscript_id FOREIGN KEY(manuscript_id) REFERENCES manuscripts (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('mf510127e0af8aaf325b0',1,NULL,NULL);
INSERT INTO "drafts" VALUES('mf510127e0af8aaf325b0',2,3,1);
INSERT INTO "drafts" VALUES('mf510127e0af8aaf325b0',3,4,2);
INSERT INTO "drafts" VALUES('mf510127e0af8aaf325b0',4,5,3);
INSERT INTO "drafts" VALUES('mf510127e0af8aaf325b0',5,8,4);
INSERT INTO "drafts" VALUES('mf510127e0af8aaf325b0',6,9,5);
INSERT INTO "drafts" VALUES('mf510127e0af8aaf325b0',7,13,6);
INSERT INTO "drafts" VALUES('m6638fdd331f4d86ce2a2',1,NULL,NULL);
CREATE TABLE entries (
	manuscript_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	bullet TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	from_file BOOLEAN NOT NULL, 
	suggestion_id INTEGER, 
	text TEXT, 
	suggested TEXT, 
	author_text TEXT, 
	CONSTRAINT pk_entries PRIMARY KEY (manuscript_id, version, position), 
	CONSTRAINT fk_entries_manuscript_id_version FOREIGN KEY(manuscript_id, version) REFERENCES drafts (manuscript_id, version) ON DELETE CASCADE, 
	CONSTRAINT fk_entries_suggestion_id FOREIGN KEY(suggestion_id) REFERENCES suggestions (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',2,0,'2a41d460','accepted',0,3,'Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',3,0,'2a41d460','accepted',0,3,'Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',3,1,'03c2bf27','accepted',0,2,'Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',4,0,'2a41d460','accepted',0,3,'Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',4,1,'03c2bf27','accepted',0,2,'Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',4,2,'d8733e88','accepted',0,1,'Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',5,0,'2a41d460','accepted',0,3,'Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',5,1,'03c2bf27','accepted',0,2,'Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',5,2,'d8733e88','accepted',0,1,'Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',5,3,'f3e81ceb','rejected',0,5,NULL,'Flat roofs shed rain quickly',NULL);
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',6,0,'2a41d460','accepted',0,3,'Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',6,1,'03c2bf27','accepted',0,2,'Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',6,2,'d8733e88','accepted',0,1,'Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',6,3,'f3e81ceb','rejected',0,5,NULL,'Flat roofs shed rain quickly',NULL);
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',6,4,'5ebc5ca1','written',0,NULL,'Moss weighs ≤ 5 kg/m² when wet 🌱',NULL,'Moss weighs ≤ 5 kg/m² when wet 🌱');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',7,0,'2a41d460','accepted',0,3,'Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms','Moss cut roof runoff by 41% in summer storms');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',7,1,'03c2bf27','edited',0,2,'Mossy roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon','Covered roofs stayed 6 degrees cooler at noon');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',7,2,'d8733e88','accepted',0,1,'Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain','Moss mats survived nine weeks without rain');
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',7,3,'f3e81ceb','rejected',0,5,NULL,'Flat roofs shed rain quickly',NULL);
INSERT INTO "entries" VALUES('mf510127e0af8aaf325b0',7,4,'5ebc5ca1','written',0,NULL,'Moss weighs ≤ 5 kg/m² when wet 🌱',NULL,'Moss weighs ≤ 5 kg/m² when wet 🌱');
CREATE TABLE events (
	id INTEGER NOT NULL, 
	manuscript_id TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	suggestion_id INTEGER, 
	bullet TEXT, 
	"before" TEXT, 
	text TEXT, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_manuscript_id FOREIGN KEY(manuscript_id) REFERENCES manuscripts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_events_suggestion_id FOREIGN KEY(suggestion_id) REFERENCES suggestions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_events_user_id FOREIGN KEY(user_id) REFERENCES users (id)
);
INSERT INTO "events" VALUES(1,'mf510127e0af8aaf325b0',1,'added','2026-12-25 09:23:42.308672',NULL,NULL,NULL,'moss.txt');
INSERT INTO "events" VALUES(2,'mf510127e0af8aaf325b0',1,'consent_given','2026-12-25 09:23:42.315817',NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES(3,'mf510127e0af8aaf325b0',1,'accepted','2026-12-25 09:23:42.447230',3,'2a41d460',NULL,'Moss cut roof runoff by 41% in summer storms');
INSERT INTO "events" VALUES(4,'mf510127e0af8aaf325b0',1,'accepted','2026-12-25 09:23:42.587762',2,'03c2bf27',NULL,'Covered roofs stayed 6 degrees cooler at noon');
INSERT INTO "events" VALUES(5,'mf510127e0af8aaf325b0',1,'accepted','2026-12-25 09:23:42.691548',1,'d8733e88',NULL,'Moss mats survived nine weeks without rain');
INSERT INTO "events" VALUES(6,'mf510127e0af8aaf325b0',1,'shown','2026-12-25 09:23:42.772044',4,NULL,NULL,NULL);
INSERT INTO "events" VALUES(7,'mf510127e0af8aaf325b0',1,'shown','2026-12-25 09:23:42.772646',5,NULL,NULL,NULL);
INSERT INTO "events" VALUES(8,'mf510127e0af8aaf325b0',1,'rejected','2026-12-25 09:23:42.868491',5,'f3e81ceb',NULL,'Flat roofs shed rain quickly');
INSERT INTO "events" VALUES(9,'mf510127e0af8aaf325b0',1,'written','2026-12-25 09:23:42.934607',NULL,'5ebc5ca1',NULL,'Moss weighs ≤ 5 kg/m² when wet 🌱');
INSERT INTO "events" VALUES(10,'mf510127e0af8aaf325b0',1,'revised','2026-12-25 09:23:43.275003',NULL,NULL,NULL,'moss-2.txt');
INSERT INTO "events" VALUES(11,'mf510127e0af8aaf325b0',1,'submitted','2026-12-25 09:23:43.321275',NULL,NULL,NULL,NULL);
INSERT INTO "events" VALUES(12,'mf510127e0af8aaf325b0',2,'assigned','2026-12-25 09:23:43.337135',NULL,NULL,NULL,'Editor');
INSERT INTO "events" VALUES(13,'mf510127e0af8aaf325b0',2,'edited','2026-12-25 09:23:43.436383',2,'03c2bf27','Covered roofs stayed 6 degrees cooler at noon','Mossy roofs stayed 6 degrees cooler at noon');
INSERT INTO "events" VALUES(14,'mf510127e0af8aaf325b0',2,'approved','2026-12-25 09:23:43.505616',NULL,NULL,NULL,'Thank you.');
INSERT INTO "events" VALUES(15,'m6638fdd331f4d86ce2a2',2,'added','2026-12-25 09:23:43.720827',NULL,NULL,NULL,'lichen.txt');
CREATE TABLE files (
	id INTEGER NOT NULL, 
	manuscript_id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_files PRIMARY KEY (id), 
	CONSTRAINT fk_files_manuscript_id FOREIGN KEY(manuscript_id) REFERENCES manuscripts (id) ON DELETE CASCADE
);
INSERT INTO "files" VALUES(1,'mf510127e0af8aaf325b0','moss.txt','c4aa4a11b0eda511d08ada84ef168e90ea7a706ab34359cd1b608233f8a69637','2026-12-25 09:23:42.254576',X'4D6F7373206F6E20666C617420726F6F66730A0A41627374726163740A0A466C617420726F6F66732073686564207261696E20717569636B6C792E20576520636F7665726564207477656C766520726F6F66732077697468206D6F737320666F722074776F2073756D6D6572732E204D6F73732063757420726F6F662072756E6F66662062792034312520696E2073756D6D65722073746F726D732E20436F766572656420726F6F6673207374617965642036206465677265657320636F6F6C6572206174206E6F6F6E2E204D6F7373206D617473207375727669766564206E696E65207765656B7320776974686F7574207261696E2E0A0A496E74726F64756374696F6E0A0A4369747920647261696E73206F766572666C6F7720696E2068656176792073746F726D732E204465657020736F696C20697320746F6F20686561767920666F72206D6F7374206F6C64206275696C64696E67732E0A0A4D6574686F64730A0A47617567657320756E646572206561636820677574746572206C6F676765642074686520666C6F77206576657279206D696E7574652E20546865726D6F6D6574657273207765726520676C7565642062656E65617468207468652066656C742E0A0A526573756C74730A0A5065616B20666C6F772063616D65207477656E7479206D696E75746573206C617465722066726F6D20636F766572656420726F6F66732E20576574206D6174732077656967686564206C657373207468616E20736E6F7720646F65732E0A0A436F6E636C7573696F6E0A0A5468696E206C6976696E6720636F766572732073756974206275696C64696E677320746861742063616E6E6F7420636172727920736F696C2E0A');
INSERT INTO "files" VALUES(2,'mf510127e0af8aaf325b0','moss-2.txt','c25fb0845eb525f1a930741bc1c6c656028744e37118e5a51b8cfa1f69bf14fa','2026-12-25 09:23:43.173863',X'4D6F7373206F6E206F6C6420666C617420726F6F66730A0A41627374726163740A0A466C617420726F6F66732073686564207261696E20717569636B6C792E20576520636F7665726564207477656C766520726F6F66732077697468206D6F737320666F722074776F2073756D6D6572732E204D6F73732063757420726F6F662072756E6F66662062792034312520696E2073756D6D65722073746F726D732E20436F766572656420726F6F6673207374617965642036206465677265657320636F6F6C6572206174206E6F6F6E2E204D6F7373206D617473207375727669766564206E696E65207765656B7320776974686F7574207261696E2E0A0A496E74726F64756374696F6E0A0A4369747920647261696E73206F766572666C6F7720696E2068656176792073746F726D732E204465657020736F696C20697320746F6F20686561767920666F72206D6F7374206F6C64206275696C64696E67732E0A0A4D6574686F64730A0A47617567657320756E646572206561636820677574746572206C6F676765642074686520666C6F77206576657279206D696E7574652E20546865726D6F6D6574657273207765726520676C7565642062656E65617468207468652066656C742E0A0A526573756C74730A0A5065616B20666C6F772063616D65207477656E7479206D696E75746573206C617465722066726F6D20636F766572656420726F6F66732E20576574206D6174732077656967686564206C657373207468616E20736E6F7720646F65732E0A0A436F6E636C7573696F6E0A0A5468696E206C6976696E6720636F766572732073756974206275696C64696E677320746861742063616E6E6F7420636172727920736F696C2E0A');
INSERT INTO "files" VALUES(3,'m6638fdd331f4d86ce2a2','lichen.txt','cd2645f8426a6f02446d8409ed9470e39516e85fdb5029e221d542ef9a0f6238','2026-12-25 09:23:43.704080',X'4C696368656E206F6E20666C617420726F6F66730A0A41627374726163740A0A466C617420726F6F66732073686564207261696E20717569636B6C792E20576520636F7665726564207477656C766520726F6F66732077697468206D6F737320666F722074776F2073756D6D6572732E204D6F73732063757420726F6F662072756E6F66662062792034312520696E2073756D6D65722073746F726D732E20436F766572656420726F6F6673207374617965642036206465677265657320636F6F6C6572206174206E6F6F6E2E204D6F7373206D617473207375727669766564206E696E65207765656B7320776974686F7574207261696E2E0A0A496E74726F64756374696F6E0A0A4369747920647261696E73206F766572666C6F7720696E2068656176792073746F726D732E204465657020736F696C20697320746F6F20686561767920666F72206D6F7374206F6C64206275696C64696E67732E0A0A4D6574686F64730A0A47617567657320756E646572206561636820677574746572206C6F676765642074686520666C6F77206576657279206D696E7574652E20546865726D6F6D6574657273207765726520676C7565642062656E65617468207468652066656C742E0A0A526573756C74730A0A5065616B20666C6F772063616D65207477656E7479206D696E75746573206C617465722066726F6D20636F766572656420726F6F66732E20576574206D6174732077656967686564206C657373207468616E20736E6F7720646F65732E0A0A436F6E636C7573696F6E0A0A5468696E206C6976696E6720636F766572732073756974206275696C64696E677320746861742063616E6E6F7420636172727920736F696C2E0A');
CREATE TABLE fittings (
	id INTEGER NOT NULL, 
	suggestion_id INTEGER NOT NULL, 
	max_length INTEGER NOT NULL, 
	late BOOLEAN NOT NULL, 
	reason TEXT, 
	CONSTRAINT pk_fittings PRIMARY KEY (id), 
	CONSTRAINT fk_fittings_suggestion_id FOREIGN KEY(suggestion_id) REFERENCES suggestions (id) ON DELETE CASCADE
);
INSERT INTO "fittings" VALUES(1,1,85,0,NULL);
INSERT INTO "fittings" VALUES(2,2,85,0,NULL);
INSERT INTO "fittings" VALUES(3,3,85,0,NULL);
INSERT INTO "fittings" VALUES(4,4,85,0,NULL);
INSERT INTO "fittings" VALUES(5,5,85,0,NULL);
INSERT INTO "fittings" VALUES(6,6,85,0,NULL);
INSERT INTO "fittings" VALUES(7,7,85,0,NULL);
INSERT INTO "fittings" VALUES(8,8,85,0,NULL);
INSERT INTO "fittings" VALUES(9,9,85,0,NULL);
INSERT INTO "fittings" VALUES(10,10,85,0,NULL);
INSERT INTO "fittings" VALUES(11,11,85,0,NULL);
INSERT INTO "fittings" VALUES(12,12,85,0,NULL);
INSERT INTO "fittings" VALUES(13,13,85,0,NULL);
INSERT INTO "fittings" VALUES(14,14,85,0,NULL);
INSERT INTO "fittings" VALUES(15,15,85,0,NULL);
CREATE TABLE manuscripts (
	id TEXT NOT NULL, 
	owner_id INTEGER NOT NULL, 
	assignee_id INTEGER, 
	fingerprint TEXT NOT NULL, 
	title TEXT NOT NULL, 
	file_name TEXT NOT NULL, 
	search_text TEXT NOT NULL, 
	journal TEXT NOT NULL, 
	state TEXT NOT NULL, 
	consent BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	bullets INTEGER NOT NULL, 
	failed_checks INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	submitted_at DATETIME, 
	approved_at DATETIME, 
	CONSTRAINT pk_manuscripts PRIMARY KEY (id), 
	CONSTRAINT fk_manuscripts_assignee_id FOREIGN KEY(assignee_id) REFERENCES users (id), 
	CONSTRAINT fk_manuscripts_owner_id FOREIGN KEY(owner_id) REFERENCES users (id), 
	CONSTRAINT uq_manuscripts_owner_id_fingerprint UNIQUE (owner_id, fingerprint)
);
INSERT INTO "manuscripts" VALUES('mf510127e0af8aaf325b0',1,2,'c25fb0845eb525f1a930741bc1c6c656028744e37118e5a51b8cfa1f69bf14fa','Moss on old flat roofs','moss-2.txt','moss on old flat roofs
moss-2.txt','elsevier','approved',1,7,4,3,'2026-12-25 09:23:42.239935','2026-12-25 09:23:43.505616','2026-12-25 09:23:43.321275','2026-12-25 09:23:43.505616');
INSERT INTO "manuscripts" VALUES('m6638fdd331f4d86ce2a2',2,NULL,'cd2645f8426a6f02446d8409ed9470e39516e85fdb5029e221d542ef9a0f6238','Lichen on flat roofs','lichen.txt','lichen on flat roofs
lichen.txt','elsevier','suggested',0,1,0,0,'2026-12-25 09:23:43.703587','2026-12-25 09:23:43.720827',NULL,NULL);
CREATE TABLE readings (
	id INTEGER NOT NULL, 
	manuscript_id TEXT NOT NULL, 
	file_id INTEGER NOT NULL, 
	ranker TEXT NOT NULL, 
	model TEXT NOT NULL, 
	notices JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	scores JSON NOT NULL, 
	content JSON NOT NULL, 
	CONSTRAINT pk_readings PRIMARY KEY (id), 
	CONSTRAINT fk_readings_file_id FOREIGN KEY(file_id) REFERENCES files (id) ON DELETE CASCADE, 
	CONSTRAINT fk_readings_manuscript_id FOREIGN KEY(manuscript_id) REFERENCES manuscripts (id) ON DELETE CASCADE
);
INSERT INTO "readings" VALUES(1,'mf510127e0af8aaf325b0',1,'abstract-end','abstract-end','[]','2026-12-25 09:23:42.256831','[0.2,0.4,0.6,0.8,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0]','{"format":1,"title":"Moss on flat roofs","keywords":[],"highlights":[],"warnings":[],"sections":[{"heading":"Abstract","kind":"abstract","level":1,"sentences":[["Flat roofs shed rain quickly.",null,[]],["We covered twelve roofs with moss for two summers.",null,[]],["Moss cut roof runoff by 41% in summer storms.",null,[]],["Covered roofs stayed 6 degrees cooler at noon.",null,[]],["Moss mats survived nine weeks without rain.",null,[]]]},{"heading":"Introduction","kind":"introduction","level":1,"sentences":[["City drains overflow in heavy storms.",null,[]],["Deep soil is too heavy for most old buildings.",null,[]]]},{"heading":"Methods","kind":"methods","level":1,"sentences":[["Gauges under each gutter logged the flow every minute.",null,[]],["Thermometers were glued beneath the felt.",null,[]]]},{"heading":"Results","kind":"results","level":1,"sentences":[["Peak flow came twenty minutes later from covered roofs.",null,[]],["Wet mats weighed less than snow does.",null,[]]]},{"heading":"Conclusion","kind":"conclusion","level":1,"sentences":[["Thin living covers suit buildings that cannot carry soil.",null,[]]]}]}');
INSERT INTO "readings" VALUES(2,'mf510127e0af8aaf325b0',2,'abstract-end','abstract-end','[]','2026-12-25 09:23:43.180076','[0.2,0.4,0.6,0.8,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0]','{"format":1,"title":"Moss on old flat roofs","keywords":[],"highlights":[],"warnings":[],"sections":[{"heading":"Abstract","kind":"abstract","level":1,"sentences":[["Flat roofs shed rain quickly.",null,[]],["We covered twelve roofs with moss for two summers.",null,[]],["Moss cut roof runoff by 41% in summer storms.",null,[]],["Covered roofs stayed 6 degrees cooler at noon.",null,[]],["Moss mats survived nine weeks without rain.",null,[]]]},{"heading":"Introduction","kind":"introduction","level":1,"sentences":[["City drains overflow in heavy storms.",null,[]],["Deep soil is too heavy for most old buildings.",null,[]]]},{"heading":"Methods","kind":"methods","level":1,"sentences":[["Gauges under each gutter logged the flow every minute.",null,[]],["Thermometers were glued beneath the felt.",null,[]]]},{"heading":"Results","kind":"results","level":1,"sentences":[["Peak flow came twenty minutes later from covered roofs.",null,[]],["Wet mats weighed less than snow does.",null,[]]]},{"heading":"Conclusion","kind":"conclusion","level":1,"sentences":[["Thin living covers suit buildings that cannot carry soil.",null,[]]]}]}');
INSERT INTO "readings" VALUES(3,'m6638fdd331f4d86ce2a2',3,'abstract-end','abstract-end','[]','2026-12-25 09:23:43.704579','[0.2,0.4,0.6,0.8,1.0,0.0,0.0,0.0,0.0,0.0,0.0,0.0]','{"format":1,"title":"Lichen on flat roofs","keywords":[],"highlights":[],"warnings":[],"sections":[{"heading":"Abstract","kind":"abstract","level":1,"sentences":[["Flat roofs shed rain quickly.",null,[]],["We covered twelve roofs with moss for two summers.",null,[]],["Moss cut roof runoff by 41% in summer storms.",null,[]],["Covered roofs stayed 6 degrees cooler at noon.",null,[]],["Moss mats survived nine weeks without rain.",null,[]]]},{"heading":"Introduction","kind":"introduction","level":1,"sentences":[["City drains overflow in heavy storms.",null,[]],["Deep soil is too heavy for most old buildings.",null,[]]]},{"heading":"Methods","kind":"methods","level":1,"sentences":[["Gauges under each gutter logged the flow every minute.",null,[]],["Thermometers were glued beneath the felt.",null,[]]]},{"heading":"Results","kind":"results","level":1,"sentences":[["Peak flow came twenty minutes later from covered roofs.",null,[]],["Wet mats weighed less than snow does.",null,[]]]},{"heading":"Conclusion","kind":"conclusion","level":1,"sentences":[["Thin living covers suit buildings that cannot carry soil.",null,[]]]}]}');
CREATE TABLE suggestions (
	id INTEGER NOT NULL, 
	manuscript_id TEXT NOT NULL, 
	reading_id INTEGER NOT NULL, 
	sentence_index INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	rank INTEGER, 
	score DOUBLE NOT NULL, 
	model TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	section TEXT NOT NULL, 
	page INTEGER, 
	sentence TEXT NOT NULL, 
	CONSTRAINT pk_suggestions PRIMARY KEY (id), 
	CONSTRAINT fk_suggestions_manuscript_id FOREIGN KEY(manuscript_id) REFERENCES manuscripts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_suggestions_reading_id FOREIGN KEY(reading_id) REFERENCES readings (id) ON DELETE CASCADE, 
	CONSTRAINT uq_suggestions_reading_id_sentence_index UNIQUE (reading_id, sentence_index)
);
INSERT INTO "suggestions" VALUES(1,'mf510127e0af8aaf325b0',1,4,'ranked',1,1.0,'abstract-end','abstract','Abstract',NULL,'Moss mats survived nine weeks without rain.');
INSERT INTO "suggestions" VALUES(2,'mf510127e0af8aaf325b0',1,3,'ranked',2,0.8,'abstract-end','abstract','Abstract',NULL,'Covered roofs stayed 6 degrees cooler at noon.');
INSERT INTO "suggestions" VALUES(3,'mf510127e0af8aaf325b0',1,2,'ranked',3,0.6,'abstract-end','abstract','Abstract',NULL,'Moss cut roof runoff by 41% in summer storms.');
INSERT INTO "suggestions" VALUES(4,'mf510127e0af8aaf325b0',1,1,'ranked',4,0.4,'abstract-end','abstract','Abstract',NULL,'We covered twelve roofs with moss for two summers.');
INSERT INTO "suggestions" VALUES(5,'mf510127e0af8aaf325b0',1,0,'ranked',5,0.2,'abstract-end','abstract','Abstract',NULL,'Flat roofs shed rain quickly.');
INSERT INTO "suggestions" VALUES(6,'mf510127e0af8aaf325b0',2,1,'ranked',1,0.4,'abstract-end','abstract','Abstract',NULL,'We covered twelve roofs with moss for two summers.');
INSERT INTO "suggestions" VALUES(7,'mf510127e0af8aaf325b0',2,7,'ranked',2,0.0,'abstract-end','methods','Methods',NULL,'Gauges under each gutter logged the flow every minute.');
INSERT INTO "suggestions" VALUES(8,'mf510127e0af8aaf325b0',2,8,'ranked',3,0.0,'abstract-end','methods','Methods',NULL,'Thermometers were glued beneath the felt.');
INSERT INTO "suggestions" VALUES(9,'mf510127e0af8aaf325b0',2,9,'ranked',4,0.0,'abstract-end','results','Results',NULL,'Peak flow came twenty minutes later from covered roofs.');
INSERT INTO "suggestions" VALUES(10,'mf510127e0af8aaf325b0',2,11,'ranked',5,0.0,'abstract-end','conclusion','Conclusion',NULL,'Thin living covers suit buildings that cannot carry soil.');
INSERT INTO "suggestions" VALUES(11,'m6638fdd331f4d86ce2a2',3,4,'ranked',1,1.0,'abstract-end','abstract','Abstract',NULL,'Moss mats survived nine weeks without rain.');
INSERT INTO "suggestions" VALUES(12,'m6638fdd331f4d86ce2a2',3,3,'ranked',2,0.8,'abstract-end','abstract','Abstract',NULL,'Covered roofs stayed 6 degrees cooler at noon.');
INSERT INTO "suggestions" VALUES(13,'m6638fdd331f4d86ce2a2',3,2,'ranked',3,0.6,'abstract-end','abstract','Abstract',NULL,'Moss cut roof runoff by 41% in summer storms.');
INSERT INTO "suggestions" VALUES(14,'m6638fdd331f4d86ce2a2',3,1,'ranked',4,0.4,'abstract-end','abstract','Abstract',NULL,'We covered twelve roofs with moss for two summers.');
INSERT INTO "suggestions" VALUES(15,'m6638fdd331f4d86ce2a2',3,0,'ranked',5,0.2,'abstract-end','abstract','Abstract',NULL,'Flat roofs shed rain quickly.');
CREATE TABLE users (
	id INTEGER NOT NULL, 
	subject TEXT, 
	email TEXT, 
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_subject UNIQUE (subject)
);
INSERT INTO "users" VALUES(1,'https://login.example.org Author','author@example.org','Author','author','2026-12-25 09:23:41.653131');
INSERT INTO "users" VALUES(2,'https://login.example.org Editor','editor@example.org','Editor','editor','2026-12-25 09:23:41.681111');
INSERT INTO "users" VALUES(3,'local',NULL,'Local user','admin','2026-12-25 09:23:41.692552');
CREATE TABLE wordings (
	fitting_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	method TEXT NOT NULL, 
	warnings JSON NOT NULL, 
	CONSTRAINT pk_wordings PRIMARY KEY (fitting_id, position), 
	CONSTRAINT fk_wordings_fitting_id FOREIGN KEY(fitting_id) REFERENCES fittings (id) ON DELETE CASCADE
);
INSERT INTO "wordings" VALUES(1,0,'Moss mats survived nine weeks without rain','whole','[]');
INSERT INTO "wordings" VALUES(2,0,'Covered roofs stayed 6 degrees cooler at noon','whole','[]');
INSERT INTO "wordings" VALUES(3,0,'Moss cut roof runoff by 41% in summer storms','whole','[]');
INSERT INTO "wordings" VALUES(4,0,'We covered twelve roofs with moss for two summers','whole','[]');
INSERT INTO "wordings" VALUES(5,0,'Flat roofs shed rain quickly','whole','[]');
INSERT INTO "wordings" VALUES(6,0,'We covered twelve roofs with moss for two summers','whole','[]');
INSERT INTO "wordings" VALUES(7,0,'Gauges under each gutter logged the flow every minute','whole','[]');
INSERT INTO "wordings" VALUES(8,0,'Thermometers were glued beneath the felt','whole','[]');
INSERT INTO "wordings" VALUES(9,0,'Peak flow came twenty minutes later from covered roofs','whole','[]');
INSERT INTO "wordings" VALUES(10,0,'Thin living covers suit buildings that cannot carry soil','whole','[]');
INSERT INTO "wordings" VALUES(11,0,'Moss mats survived nine weeks without rain','whole','[]');
INSERT INTO "wordings" VALUES(12,0,'Covered roofs stayed 6 degrees cooler at noon','whole','[]');
INSERT INTO "wordings" VALUES(13,0,'Moss cut roof runoff by 41% in summer storms','whole','[]');
INSERT INTO "wordings" VALUES(14,0,'We covered twelve roofs with moss for two summers','whole','[]');
INSERT INTO "wordings" VALUES(15,0,'Flat roofs shed rain quickly','whole','[]');
CREATE INDEX ix_users_email ON users (email);
CREATE INDEX ix_manuscripts_state ON manuscripts (state);
CREATE INDEX ix_files_fingerprint ON files (fingerprint);
CREATE INDEX ix_files_manuscript_id ON files (manuscript_id);
CREATE INDEX ix_readings_file_id ON readings (file_id);
CREATE INDEX ix_readings_manuscript_id ON readings (manuscript_id);
CREATE INDEX ix_suggestions_manuscript_id ON suggestions (manuscript_id);
CREATE INDEX ix_events_manuscript_id ON events (manuscript_id);
CREATE INDEX ix_events_suggestion_id ON events (suggestion_id);
CREATE INDEX ix_fittings_suggestion_id ON fittings (suggestion_id);
CREATE INDEX ix_drafts_event_id ON drafts (event_id);
CREATE INDEX ix_entries_suggestion_id ON entries (suggestion_id);
CREATE TRIGGER files_append_only BEFORE UPDATE ON files BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
CREATE TRIGGER readings_append_only BEFORE UPDATE ON readings BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
CREATE TRIGGER suggestions_append_only BEFORE UPDATE ON suggestions BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
CREATE TRIGGER fittings_append_only BEFORE UPDATE ON fittings BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
CREATE TRIGGER wordings_append_only BEFORE UPDATE ON wordings BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
CREATE TRIGGER events_append_only BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
CREATE TRIGGER drafts_append_only BEFORE UPDATE ON drafts BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
CREATE TRIGGER entries_append_only BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'this table is append-only'); END;
COMMIT;
