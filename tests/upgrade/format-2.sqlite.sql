-- Trax at 7d37ec2, written by make_dump.py. Do not edit.
-- made at 2027-01-02 14:08:17
-- operation edited 007aaa47-be79-4bd8-af8e-36b059d16fc6
-- operation rescheduled 42d49e88-3eda-4b46-84ae-c70e6e441884
-- operation retry-edited 28afea3b-65b6-4dfe-a7f0-3111891e3524
-- operation edit-undone 752a6b59-5906-4ad3-96a7-d238626196ac
-- operation corrected c36d9e55-e742-4aa2-97d4-b700b982b1ce
-- operation correction-undone c88b23e0-82e9-4690-9c6c-6d111c342103
-- operation requeue-withdrawn 01bd9e09-d2c1-492f-9e93-7a9e9ef60a67
-- operation retry-withdrawn 2096bf28-b48b-4c28-bc7a-b6c13569ba9e
-- operation written-off 475d4385-5121-41a7-88d2-d6ac78f9b809
-- operation retry-cancelled 2c68429f-e0bc-4857-8b1a-c2d600f1ca1e
-- operation folded-shipped a67e7cb4-5a89-4bd0-84b7-f4caff38d6df
-- operation folded e03c61bd-f208-4dd1-8b44-3c9bba65946e
-- operation canary-passed 6297473f-9556-4151-84cb-7d5844d071ba
-- operation canary-braked f63d9da8-e78c-4d7b-aaec-5025af144907
-- operation half-edited d38d1599-e331-4764-87d0-c6185921f0ed
-- operation edit-plan b56bb300-6f7d-4b4d-b2f3-bff1759e265b
-- operation causes d65cb49b-eccf-4da6-8085-4dfa49458a50
-- operation backfill 1f79c951-7cbb-4640-8b5e-259e9704a138
-- operation half-backfilled 94b71044-d9c6-4b69-864d-16503b0e585c
-- operation imported-manifests 37900d5d-fe72-4e85-9601-159e4979404a
-- operation imported-jobs dc419238-b8e4-4a89-8748-48f11685e3da
-- operation with-failures 3fce7237-9f3c-4a90-b013-479273817ff4
-- operation requeue 228b703c-30bc-4487-8355-3b685bad7256
-- operation acknowledge 221ee048-124a-46dd-8edf-c65209557a58
-- operation trigger 2f749a7f-8a59-4309-a23f-bf6c524ce184
-- operation bring-forward 887d29f7-a1d7-4c83-96a6-e418fe9a8b1d
-- operation enable 85edab72-6add-47ac-8ed5-5ddc57bf85f7
-- operation disable 349ed86f-16f0-49bb-bcff-b5f63227cac1
-- operation withdraw 4703c7dd-36f5-49c2-abf9-9f0bb952e3bb
-- operation host-action aa2fd0f4-ffbc-42e0-a4c8-1600a9cbaf46
-- operation afresh db5b6f15-a045-4584-b0c2-7dd1a67730dd
-- operation noted 64771970-0da4-40ab-b463-f91077173a59
-- operation paced 4ea8e004-af7b-467f-bd86-b6150d502509
-- operation undo a3a0d403-6489-481d-9304-353315f98d37
-- operation manifests-import 2006cb50-52c8-4b32-bd66-e3ce9b33374a
-- operation canary 6c6d1105-d73a-49cb-8a6f-cc94314e5416
-- operation queue-import b8dce98a-c832-4831-b890-3ae994fe76d2
-- operation plan 719b7d93-826d-4eb4-a311-341e97356b28
BEGIN TRANSACTION;
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
INSERT INTO "auth_group" VALUES(1,'Viewers');
INSERT INTO "auth_group" VALUES(2,'Operators');
INSERT INTO "auth_group" VALUES(3,'Payroll');
INSERT INTO "auth_group" VALUES(4,'team-1-renamed');
INSERT INTO "auth_group" VALUES(5,'team-2-renamed');
INSERT INTO "auth_group" VALUES(6,'team-3-renamed');
INSERT INTO "auth_group" VALUES(7,'crew-1-renamed');
INSERT INTO "auth_group" VALUES(8,'crew-2-renamed');
INSERT INTO "auth_group" VALUES(9,'crew-3');
CREATE TABLE "auth_group_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_group_permissions" VALUES(1,1,1);
INSERT INTO "auth_group_permissions" VALUES(2,1,2);
INSERT INTO "auth_group_permissions" VALUES(3,1,3);
INSERT INTO "auth_group_permissions" VALUES(4,1,4);
INSERT INTO "auth_group_permissions" VALUES(5,1,6);
INSERT INTO "auth_group_permissions" VALUES(6,1,11);
INSERT INTO "auth_group_permissions" VALUES(7,1,12);
INSERT INTO "auth_group_permissions" VALUES(8,1,15);
INSERT INTO "auth_group_permissions" VALUES(9,1,16);
INSERT INTO "auth_group_permissions" VALUES(10,1,18);
INSERT INTO "auth_group_permissions" VALUES(11,2,1);
INSERT INTO "auth_group_permissions" VALUES(12,2,2);
INSERT INTO "auth_group_permissions" VALUES(13,2,3);
INSERT INTO "auth_group_permissions" VALUES(14,2,4);
INSERT INTO "auth_group_permissions" VALUES(15,2,5);
INSERT INTO "auth_group_permissions" VALUES(16,2,6);
INSERT INTO "auth_group_permissions" VALUES(17,2,7);
INSERT INTO "auth_group_permissions" VALUES(18,2,8);
INSERT INTO "auth_group_permissions" VALUES(19,2,9);
INSERT INTO "auth_group_permissions" VALUES(20,2,10);
INSERT INTO "auth_group_permissions" VALUES(21,2,11);
INSERT INTO "auth_group_permissions" VALUES(22,2,12);
INSERT INTO "auth_group_permissions" VALUES(23,2,13);
INSERT INTO "auth_group_permissions" VALUES(24,2,14);
INSERT INTO "auth_group_permissions" VALUES(25,2,15);
INSERT INTO "auth_group_permissions" VALUES(26,2,16);
INSERT INTO "auth_group_permissions" VALUES(27,2,17);
INSERT INTO "auth_group_permissions" VALUES(28,2,18);
INSERT INTO "auth_group_permissions" VALUES(29,2,19);
CREATE TABLE "auth_permission" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "content_type_id" integer NOT NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "codename" varchar(100) NOT NULL, "name" varchar(255) NOT NULL);
INSERT INTO "auth_permission" VALUES(1,1,'view_auditentry','Can view audit entry');
INSERT INTO "auth_permission" VALUES(2,2,'view_bulkoperation','Can view bulk operation');
INSERT INTO "auth_permission" VALUES(3,6,'view_quotausage','Can view quota usage');
INSERT INTO "auth_permission" VALUES(4,7,'view_train','Can view train');
INSERT INTO "auth_permission" VALUES(5,7,'change_train','Can change train');
INSERT INTO "auth_permission" VALUES(6,9,'view_manifestgroup','Can view group');
INSERT INTO "auth_permission" VALUES(7,9,'change_manifestgroup','Can change group');
INSERT INTO "auth_permission" VALUES(8,10,'add_manifest','Can add manifest');
INSERT INTO "auth_permission" VALUES(9,10,'change_manifest','Can change manifest');
INSERT INTO "auth_permission" VALUES(10,10,'delete_manifest','Can delete manifest');
INSERT INTO "auth_permission" VALUES(11,10,'view_manifest','Can view manifest');
INSERT INTO "auth_permission" VALUES(12,11,'view_queueentry','Can view queue entry');
INSERT INTO "auth_permission" VALUES(13,11,'add_queueentry','Can add queue entry');
INSERT INTO "auth_permission" VALUES(14,11,'change_queueentry','Can change queue entry');
INSERT INTO "auth_permission" VALUES(15,12,'view_host','Can view host');
INSERT INTO "auth_permission" VALUES(16,13,'view_run','Can view run');
INSERT INTO "auth_permission" VALUES(17,13,'change_run','Can change run');
INSERT INTO "auth_permission" VALUES(18,17,'view_deadletter','Can view dead letter');
INSERT INTO "auth_permission" VALUES(19,17,'change_deadletter','Can change dead letter');
INSERT INTO "auth_permission" VALUES(20,18,'view_apikey','Can view API key');
INSERT INTO "auth_permission" VALUES(21,19,'add_logentry','Can add log entry');
INSERT INTO "auth_permission" VALUES(22,19,'change_logentry','Can change log entry');
INSERT INTO "auth_permission" VALUES(23,19,'delete_logentry','Can delete log entry');
INSERT INTO "auth_permission" VALUES(24,19,'view_logentry','Can view log entry');
INSERT INTO "auth_permission" VALUES(25,20,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(26,20,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(27,20,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(28,20,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(29,21,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(30,21,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(31,21,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(32,21,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(33,22,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(34,22,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(35,22,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(36,22,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(37,23,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(38,23,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(39,23,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(40,23,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(41,24,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(42,24,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(43,24,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(44,24,'view_session','Can view session');
INSERT INTO "auth_permission" VALUES(45,25,'add_accessattempt','Can add access attempt');
INSERT INTO "auth_permission" VALUES(46,25,'change_accessattempt','Can change access attempt');
INSERT INTO "auth_permission" VALUES(47,25,'delete_accessattempt','Can delete access attempt');
INSERT INTO "auth_permission" VALUES(48,25,'view_accessattempt','Can view access attempt');
INSERT INTO "auth_permission" VALUES(49,26,'add_accesslog','Can add access log');
INSERT INTO "auth_permission" VALUES(50,26,'change_accesslog','Can change access log');
INSERT INTO "auth_permission" VALUES(51,26,'delete_accesslog','Can delete access log');
INSERT INTO "auth_permission" VALUES(52,26,'view_accesslog','Can view access log');
INSERT INTO "auth_permission" VALUES(53,27,'add_accessfailurelog','Can add access failure');
INSERT INTO "auth_permission" VALUES(54,27,'change_accessfailurelog','Can change access failure');
INSERT INTO "auth_permission" VALUES(55,27,'delete_accessfailurelog','Can delete access failure');
INSERT INTO "auth_permission" VALUES(56,27,'view_accessfailurelog','Can view access failure');
INSERT INTO "auth_permission" VALUES(57,28,'add_accessattemptexpiration','Can add access attempt expiration');
INSERT INTO "auth_permission" VALUES(58,28,'change_accessattemptexpiration','Can change access attempt expiration');
INSERT INTO "auth_permission" VALUES(59,28,'delete_accessattemptexpiration','Can delete access attempt expiration');
INSERT INTO "auth_permission" VALUES(60,28,'view_accessattemptexpiration','Can view access attempt expiration');
CREATE TABLE "auth_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "first_name" varchar(150) NOT NULL);
INSERT INTO "auth_user" VALUES(1,'md5$DU7KBpqPhf5086IO2yAAXF$dd2f5de4626d885559cfc3a4683438cf',NULL,0,'operator','','',1,1,'2027-01-02 14:07:49.713179','');
INSERT INTO "auth_user" VALUES(2,'md5$Ia6ln1jn4u5wCvqjE5LCs1$545b1991aece06afdc6ad6d96bf97803',NULL,0,'viewer','','',1,1,'2027-01-02 14:07:49.729437','');
INSERT INTO "auth_user" VALUES(3,'md5$Z5ezUQtsJ3WrY25ERN68Nm$4692310ce2ebcaf7c009c9a2f63404bf',NULL,0,'leaver','','',1,1,'2027-01-02 14:07:49.742023','');
CREATE TABLE "auth_user_groups" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_user_groups" VALUES(1,1,2);
INSERT INTO "auth_user_groups" VALUES(2,2,1);
INSERT INTO "auth_user_groups" VALUES(3,3,2);
INSERT INTO "auth_user_groups" VALUES(4,1,3);
CREATE TABLE "auth_user_user_permissions" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "permission_id" integer NOT NULL REFERENCES "auth_permission" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "auth_user_user_permissions" VALUES(1,1,30);
CREATE TABLE "axes_accessattempt" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "get_data" text NOT NULL, "post_data" text NOT NULL, "failures_since_start" integer unsigned NOT NULL CHECK ("failures_since_start" >= 0));
CREATE TABLE "axes_accessattemptexpiration" ("access_attempt_id" integer NOT NULL PRIMARY KEY REFERENCES "axes_accessattempt" ("id") DEFERRABLE INITIALLY DEFERRED, "expires_at" datetime NOT NULL);
CREATE TABLE "axes_accessfailurelog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "locked_out" bool NOT NULL);
CREATE TABLE "axes_accesslog" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "user_agent" varchar(255) NOT NULL, "ip_address" char(39) NULL, "username" varchar(255) NULL, "http_accept" varchar(1025) NOT NULL, "path_info" varchar(255) NOT NULL, "attempt_time" datetime NOT NULL, "logout_time" datetime NULL, "session_hash" varchar(64) NOT NULL);
CREATE TABLE "django_admin_log" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "object_id" text NULL, "object_repr" varchar(200) NOT NULL, "action_flag" smallint unsigned NOT NULL CHECK ("action_flag" >= 0), "change_message" text NOT NULL, "content_type_id" integer NULL REFERENCES "django_content_type" ("id") DEFERRABLE INITIALLY DEFERRED, "user_id" integer NOT NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "action_time" datetime NOT NULL);
CREATE TABLE "django_content_type" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app_label" varchar(100) NOT NULL, "model" varchar(100) NOT NULL);
INSERT INTO "django_content_type" VALUES(1,'operations','auditentry');
INSERT INTO "django_content_type" VALUES(2,'operations','bulkoperation');
INSERT INTO "django_content_type" VALUES(3,'operations','nodelock');
INSERT INTO "django_content_type" VALUES(4,'operations','batch');
INSERT INTO "django_content_type" VALUES(5,'operations','bulkfailure');
INSERT INTO "django_content_type" VALUES(6,'operations','quotausage');
INSERT INTO "django_content_type" VALUES(7,'manifests','train');
INSERT INTO "django_content_type" VALUES(8,'manifests','restriction');
INSERT INTO "django_content_type" VALUES(9,'manifests','manifestgroup');
INSERT INTO "django_content_type" VALUES(10,'manifests','manifest');
INSERT INTO "django_content_type" VALUES(11,'runs','queueentry');
INSERT INTO "django_content_type" VALUES(12,'runs','host');
INSERT INTO "django_content_type" VALUES(13,'runs','run');
INSERT INTO "django_content_type" VALUES(14,'runs','step');
INSERT INTO "django_content_type" VALUES(15,'runs','decision');
INSERT INTO "django_content_type" VALUES(16,'runs','logline');
INSERT INTO "django_content_type" VALUES(17,'deadletters','deadletter');
INSERT INTO "django_content_type" VALUES(18,'trax','apikey');
INSERT INTO "django_content_type" VALUES(19,'admin','logentry');
INSERT INTO "django_content_type" VALUES(20,'auth','permission');
INSERT INTO "django_content_type" VALUES(21,'auth','group');
INSERT INTO "django_content_type" VALUES(22,'auth','user');
INSERT INTO "django_content_type" VALUES(23,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(24,'sessions','session');
INSERT INTO "django_content_type" VALUES(25,'axes','accessattempt');
INSERT INTO "django_content_type" VALUES(26,'axes','accesslog');
INSERT INTO "django_content_type" VALUES(27,'axes','accessfailurelog');
INSERT INTO "django_content_type" VALUES(28,'axes','accessattemptexpiration');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2027-01-02 14:07:44.299294');
INSERT INTO "django_migrations" VALUES(2,'auth','0001_initial','2027-01-02 14:07:44.329005');
INSERT INTO "django_migrations" VALUES(3,'admin','0001_initial','2027-01-02 14:07:44.353040');
INSERT INTO "django_migrations" VALUES(4,'admin','0002_logentry_remove_auto_add','2027-01-02 14:07:44.508309');
INSERT INTO "django_migrations" VALUES(5,'admin','0003_logentry_add_action_flag_choices','2027-01-02 14:07:44.524261');
INSERT INTO "django_migrations" VALUES(6,'contenttypes','0002_remove_content_type_name','2027-01-02 14:07:44.552908');
INSERT INTO "django_migrations" VALUES(7,'auth','0002_alter_permission_name_max_length','2027-01-02 14:07:44.571861');
INSERT INTO "django_migrations" VALUES(8,'auth','0003_alter_user_email_max_length','2027-01-02 14:07:44.590961');
INSERT INTO "django_migrations" VALUES(9,'auth','0004_alter_user_username_opts','2027-01-02 14:07:44.599862');
INSERT INTO "django_migrations" VALUES(10,'auth','0005_alter_user_last_login_null','2027-01-02 14:07:44.616488');
INSERT INTO "django_migrations" VALUES(11,'auth','0006_require_contenttypes_0002','2027-01-02 14:07:44.629204');
INSERT INTO "django_migrations" VALUES(12,'auth','0007_alter_validators_add_error_messages','2027-01-02 14:07:44.642271');
INSERT INTO "django_migrations" VALUES(13,'auth','0008_alter_user_username_max_length','2027-01-02 14:07:44.661336');
INSERT INTO "django_migrations" VALUES(14,'auth','0009_alter_user_last_name_max_length','2027-01-02 14:07:44.675283');
INSERT INTO "django_migrations" VALUES(15,'auth','0010_alter_group_name_max_length','2027-01-02 14:07:44.692179');
INSERT INTO "django_migrations" VALUES(16,'auth','0011_update_proxy_permissions','2027-01-02 14:07:44.708276');
INSERT INTO "django_migrations" VALUES(17,'auth','0012_alter_user_first_name_max_length','2027-01-02 14:07:44.725326');
INSERT INTO "django_migrations" VALUES(18,'axes','0001_initial','2027-01-02 14:07:44.733509');
INSERT INTO "django_migrations" VALUES(19,'axes','0002_auto_20151217_2044','2027-01-02 14:07:44.778534');
INSERT INTO "django_migrations" VALUES(20,'axes','0003_auto_20160322_0929','2027-01-02 14:07:44.804344');
INSERT INTO "django_migrations" VALUES(21,'axes','0004_auto_20181024_1538','2027-01-02 14:07:44.830153');
INSERT INTO "django_migrations" VALUES(22,'axes','0005_remove_accessattempt_trusted','2027-01-02 14:07:44.834526');
INSERT INTO "django_migrations" VALUES(23,'axes','0006_remove_accesslog_trusted','2027-01-02 14:07:44.847432');
INSERT INTO "django_migrations" VALUES(24,'axes','0007_alter_accessattempt_unique_together','2027-01-02 14:07:44.866361');
INSERT INTO "django_migrations" VALUES(25,'axes','0008_accessfailurelog','2027-01-02 14:07:44.876940');
INSERT INTO "django_migrations" VALUES(26,'axes','0009_add_session_hash','2027-01-02 14:07:44.883981');
INSERT INTO "django_migrations" VALUES(27,'axes','0010_accessattemptexpiration','2027-01-02 14:07:44.890076');
INSERT INTO "django_migrations" VALUES(28,'operations','0001_initial','2027-01-02 14:07:45.072498');
INSERT INTO "django_migrations" VALUES(29,'manifests','0001_initial','2027-01-02 14:07:45.147833');
INSERT INTO "django_migrations" VALUES(30,'runs','0001_initial','2027-01-02 14:07:45.572981');
INSERT INTO "django_migrations" VALUES(31,'runs','0002_inputs','2027-01-02 14:07:45.599792');
INSERT INTO "django_migrations" VALUES(32,'runs','0003_was_lost','2027-01-02 14:07:45.631530');
INSERT INTO "django_migrations" VALUES(33,'operations','0002_new_columns','2027-01-02 14:07:46.055184');
INSERT INTO "django_migrations" VALUES(34,'operations','0003_fill_options','2027-01-02 14:07:46.095182');
INSERT INTO "django_migrations" VALUES(35,'operations','0004_drop_option_columns','2027-01-02 14:07:46.148118');
INSERT INTO "django_migrations" VALUES(36,'manifests','0002_inputs','2027-01-02 14:07:46.214569');
INSERT INTO "django_migrations" VALUES(37,'manifests','0003_queues_and_keys','2027-01-02 14:07:46.429837');
INSERT INTO "django_migrations" VALUES(38,'runs','0004_queues_and_keys','2027-01-02 14:07:46.718505');
INSERT INTO "django_migrations" VALUES(39,'runs','0005_canary_rank','2027-01-02 14:07:46.812882');
INSERT INTO "django_migrations" VALUES(40,'runs','0006_superseded_by','2027-01-02 14:07:46.841483');
INSERT INTO "django_migrations" VALUES(41,'runs','0007_log_lines','2027-01-02 14:07:46.868746');
INSERT INTO "django_migrations" VALUES(42,'manifests','0004_guarded_trains','2027-01-02 14:07:46.891176');
INSERT INTO "django_migrations" VALUES(43,'runs','0008_indexes_by_train','2027-01-02 14:07:46.952404');
INSERT INTO "django_migrations" VALUES(44,'deadletters','0001_initial','2027-01-02 14:07:47.008111');
INSERT INTO "django_migrations" VALUES(45,'deadletters','0002_cause_rules','2027-01-02 14:07:47.291772');
INSERT INTO "django_migrations" VALUES(46,'deadletters','0003_regroup','2027-01-02 14:07:47.319807');
INSERT INTO "django_migrations" VALUES(47,'deadletters','0004_index_by_train','2027-01-02 14:07:47.339291');
INSERT INTO "django_migrations" VALUES(48,'operations','0005_rehearsal','2027-01-02 14:07:47.369853');
INSERT INTO "django_migrations" VALUES(49,'operations','0006_canary_results','2027-01-02 14:07:47.474932');
INSERT INTO "django_migrations" VALUES(50,'operations','0007_import_reading','2027-01-02 14:07:47.501913');
INSERT INTO "django_migrations" VALUES(51,'operations','0008_resumed_by','2027-01-02 14:07:47.579207');
INSERT INTO "django_migrations" VALUES(52,'operations','0009_touched_trains','2027-01-02 14:07:47.614999');
INSERT INTO "django_migrations" VALUES(53,'sessions','0001_initial','2027-01-02 14:07:47.636023');
INSERT INTO "django_migrations" VALUES(54,'trax','0001_initial','2027-01-02 14:07:47.681021');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "trax_api_key" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL UNIQUE, "digest" varchar(64) NOT NULL UNIQUE, "created_at" datetime NOT NULL, "last_used_at" datetime NULL, "revoked_at" datetime NULL, "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trax_api_key" VALUES(1,'operator','665c28141d2c7d7200e07350bbd79029942e7a7ba8d451781f670f0946e6e78d','2027-01-02 14:07:49.789903','2027-01-02 14:07:50.419103',NULL,1);
INSERT INTO "trax_api_key" VALUES(2,'viewer','f3268e88477044f3993fd93cce16840b0ab5af7a94ac8d81487d54ad6ceea62f','2027-01-02 14:07:49.830789',NULL,NULL,2);
INSERT INTO "trax_api_key" VALUES(3,'leaver','74c16e529e84401318642e7c5fa4bd33d92d123c0d5bef47eaec2617d1003748','2027-01-02 14:07:49.871274',NULL,'2027-01-02 14:07:49.913140',3);
CREATE TABLE "trax_audit_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "actor" varchar(255) NOT NULL, "name" varchar(100) NOT NULL, "result" varchar(20) NOT NULL, "details" text NOT NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "username" text NULL, "trains" text NULL);
INSERT INTO "trax_audit_entry" VALUES(1,'2027-01-02 14:07:49.694843','cli:deploy','trax sync','OK','{"created": 9, "updated": 0, "unchanged": 0, "disabled": 0}',NULL,NULL,'["tests.upgrade.trains_2.sign_in", "trax.prune", "upgrade.charge", "upgrade.greet", "upgrade.tag"]');
INSERT INTO "trax_audit_entry" VALUES(2,'2027-01-02 14:07:49.790178','cli:deploy','trax apikey create','OK','{"key": "operator"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(3,'2027-01-02 14:07:49.830985','cli:deploy','trax apikey create','OK','{"key": "viewer"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(4,'2027-01-02 14:07:49.871478','cli:deploy','trax apikey create','OK','{"key": "leaver"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(5,'2027-01-02 14:07:49.913468','cli:deploy','trax apikey revoke','OK','{"key": "leaver"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(6,'2027-01-02 14:07:50.457504','apikey:operator','createManifests','OK','{"mode": "partial", "items": 19, "created": 19, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(7,'2027-01-02 14:07:50.481907','apikey:operator','disableManifest','OK','{"id": 7, "count": 1}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(8,'2027-01-02 14:07:50.494327','apikey:operator','updateManifestGroup','OK','{"id": 2, "count": 1}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(9,'2027-01-02 14:07:50.542377','cli:deploy','trax train limit','OK','{"id": 24}',NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(10,'2027-01-02 14:07:50.584530','cli:deploy','trax train pause','OK','{"id": 14}',NULL,NULL,'["upgrade.archive"]');
INSERT INTO "trax_audit_entry" VALUES(11,'2027-01-02 14:07:51.475088','apikey:operator','triggerManifest','OK','{"id": 20, "count": 1}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(12,'2027-01-02 14:07:51.494927','apikey:operator','triggerManifest','OK','{"id": 21, "count": 1}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(13,'2027-01-02 14:07:51.813025','apikey:operator','planBulkOperation','OK','{"id": "fbfdabd3-ab59-4b84-9e4c-685d8181906e", "kind": "CANCEL"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(14,'2027-01-02 14:07:51.849544','apikey:operator','confirmBulkOperation','OK','{"id": "fbfdabd3-ab59-4b84-9e4c-685d8181906e", "kind": "CANCEL"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(15,'2027-01-02 14:07:51.872376','apikey:operator','bulkOperation','OK','{"id": "fbfdabd3-ab59-4b84-9e4c-685d8181906e", "kind": "CANCEL", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(16,'2027-01-02 14:07:52.114689','apikey:operator','queueTrains','OK','{"mode": "partial", "items": 6, "created": 6, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.charge", "upgrade.greet", "upgrade.payroll", "upgrade.report", "upgrade.tag"]');
INSERT INTO "trax_audit_entry" VALUES(17,'2027-01-02 14:07:53.127186','apikey:operator','planBulkOperation','OK','{"id": "007aaa47-be79-4bd8-af8e-36b059d16fc6", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(18,'2027-01-02 14:07:53.150769','apikey:operator','confirmBulkOperation','OK','{"id": "007aaa47-be79-4bd8-af8e-36b059d16fc6", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(19,'2027-01-02 14:07:53.183116','apikey:operator','bulkOperation','OK','{"id": "007aaa47-be79-4bd8-af8e-36b059d16fc6", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(20,'2027-01-02 14:07:53.267147','apikey:operator','planBulkOperation','OK','{"id": "42d49e88-3eda-4b46-84ae-c70e6e441884", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(21,'2027-01-02 14:07:53.283952','apikey:operator','confirmBulkOperation','OK','{"id": "42d49e88-3eda-4b46-84ae-c70e6e441884", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(22,'2027-01-02 14:07:53.304546','apikey:operator','bulkOperation','OK','{"id": "42d49e88-3eda-4b46-84ae-c70e6e441884", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(23,'2027-01-02 14:07:53.545906','apikey:operator','planBulkOperation','OK','{"id": "28afea3b-65b6-4dfe-a7f0-3111891e3524", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(24,'2027-01-02 14:07:53.572479','apikey:operator','confirmBulkOperation','OK','{"id": "28afea3b-65b6-4dfe-a7f0-3111891e3524", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(25,'2027-01-02 14:07:53.591566','apikey:operator','bulkOperation','OK','{"id": "28afea3b-65b6-4dfe-a7f0-3111891e3524", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(26,'2027-01-02 14:07:53.837137','apikey:operator','planBulkOperation','OK','{"id": "818ebed9-4699-484d-95d0-7ef9ab468cbb", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(27,'2027-01-02 14:07:53.866860','apikey:operator','confirmBulkOperation','OK','{"id": "818ebed9-4699-484d-95d0-7ef9ab468cbb", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(28,'2027-01-02 14:07:53.896990','apikey:operator','bulkOperation','OK','{"id": "818ebed9-4699-484d-95d0-7ef9ab468cbb", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(29,'2027-01-02 14:07:53.969159','apikey:operator','planBulkUndo','OK','{"id": "752a6b59-5906-4ad3-96a7-d238626196ac", "kind": "UNDO", "action": "UNDO:EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(30,'2027-01-02 14:07:53.993898','apikey:operator','confirmBulkOperation','OK','{"id": "752a6b59-5906-4ad3-96a7-d238626196ac", "kind": "UNDO", "action": "UNDO:EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(31,'2027-01-02 14:07:54.023032','apikey:operator','bulkOperation','OK','{"id": "752a6b59-5906-4ad3-96a7-d238626196ac", "kind": "UNDO", "action": "UNDO:EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(32,'2027-01-02 14:07:54.285042','apikey:operator','planBulkOperation','OK','{"id": "c98053b3-35eb-4705-aa9f-4019156acdcd", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(33,'2027-01-02 14:07:54.303553','apikey:operator','confirmBulkOperation','OK','{"id": "c98053b3-35eb-4705-aa9f-4019156acdcd", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(34,'2027-01-02 14:07:54.334266','apikey:operator','bulkOperation','OK','{"id": "c98053b3-35eb-4705-aa9f-4019156acdcd", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(35,'2027-01-02 14:07:54.570598','apikey:operator','planBulkOperation','OK','{"id": "c36d9e55-e742-4aa2-97d4-b700b982b1ce", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(36,'2027-01-02 14:07:54.600541','apikey:operator','confirmBulkOperation','OK','{"id": "c36d9e55-e742-4aa2-97d4-b700b982b1ce", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(37,'2027-01-02 14:07:54.658059','apikey:operator','bulkOperation','OK','{"id": "c36d9e55-e742-4aa2-97d4-b700b982b1ce", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(38,'2027-01-02 14:07:54.939212','apikey:operator','planBulkOperation','OK','{"id": "72d543a5-ff58-4f99-90fd-531ecce925c8", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(39,'2027-01-02 14:07:55.236266','apikey:operator','confirmBulkOperation','OK','{"id": "72d543a5-ff58-4f99-90fd-531ecce925c8", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(40,'2027-01-02 14:07:55.266320','apikey:operator','bulkOperation','OK','{"id": "72d543a5-ff58-4f99-90fd-531ecce925c8", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(41,'2027-01-02 14:07:55.388988','apikey:operator','planBulkOperation','OK','{"id": "26f9aa29-8913-4e83-aa90-8f39b9cbcd64", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(42,'2027-01-02 14:07:55.414912','apikey:operator','confirmBulkOperation','OK','{"id": "26f9aa29-8913-4e83-aa90-8f39b9cbcd64", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(43,'2027-01-02 14:07:55.436396','apikey:operator','bulkOperation','OK','{"id": "26f9aa29-8913-4e83-aa90-8f39b9cbcd64", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(44,'2027-01-02 14:07:55.580985','apikey:operator','planBulkOperation','OK','{"id": "5b39be19-a1ac-4934-87c3-57b991fab4f5", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(45,'2027-01-02 14:07:55.604584','apikey:operator','confirmBulkOperation','OK','{"id": "5b39be19-a1ac-4934-87c3-57b991fab4f5", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(46,'2027-01-02 14:07:55.639897','apikey:operator','bulkOperation','OK','{"id": "5b39be19-a1ac-4934-87c3-57b991fab4f5", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(47,'2027-01-02 14:07:55.708974','apikey:operator','planBulkUndo','OK','{"id": "c88b23e0-82e9-4690-9c6c-6d111c342103", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(48,'2027-01-02 14:07:55.724465','apikey:operator','confirmBulkOperation','OK','{"id": "c88b23e0-82e9-4690-9c6c-6d111c342103", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(49,'2027-01-02 14:07:55.754730','apikey:operator','bulkOperation','OK','{"id": "c88b23e0-82e9-4690-9c6c-6d111c342103", "kind": "UNDO", "action": "UNDO:REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(50,'2027-01-02 14:07:56.021213','apikey:operator','planBulkOperation','OK','{"id": "e7584418-e14a-4987-969c-0432fee6a9f0", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(51,'2027-01-02 14:07:56.066196','apikey:operator','confirmBulkOperation','OK','{"id": "e7584418-e14a-4987-969c-0432fee6a9f0", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(52,'2027-01-02 14:07:56.106828','apikey:operator','bulkOperation','OK','{"id": "e7584418-e14a-4987-969c-0432fee6a9f0", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(53,'2027-01-02 14:07:56.293019','apikey:operator','planBulkOperation','OK','{"id": "9729047d-518a-4cbd-a6ad-7190f4709fad", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(54,'2027-01-02 14:07:56.326390','apikey:operator','confirmBulkOperation','OK','{"id": "9729047d-518a-4cbd-a6ad-7190f4709fad", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(55,'2027-01-02 14:07:56.352579','apikey:operator','bulkOperation','OK','{"id": "9729047d-518a-4cbd-a6ad-7190f4709fad", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(56,'2027-01-02 14:07:56.537026','apikey:operator','planBulkOperation','OK','{"id": "cf7b4ac5-31b5-4c8d-a979-7a6423b6adc5", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(57,'2027-01-02 14:07:56.568391','apikey:operator','confirmBulkOperation','OK','{"id": "cf7b4ac5-31b5-4c8d-a979-7a6423b6adc5", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(58,'2027-01-02 14:07:56.604012','apikey:operator','bulkOperation','OK','{"id": "cf7b4ac5-31b5-4c8d-a979-7a6423b6adc5", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(59,'2027-01-02 14:07:56.809070','apikey:operator','planBulkUndo','OK','{"id": "7fd7ed4a-62de-484c-be32-d3dcb5f4b42e", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(60,'2027-01-02 14:07:56.833763','apikey:operator','confirmBulkOperation','OK','{"id": "7fd7ed4a-62de-484c-be32-d3dcb5f4b42e", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(61,'2027-01-02 14:07:56.862370','apikey:operator','bulkOperation','OK','{"id": "7fd7ed4a-62de-484c-be32-d3dcb5f4b42e", "kind": "UNDO", "action": "UNDO:REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(62,'2027-01-02 14:07:57.037125','apikey:operator','planBulkOperation','OK','{"id": "41454182-b79d-4d4d-8fae-ee0d1064aa7d", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(63,'2027-01-02 14:07:57.068038','apikey:operator','confirmBulkOperation','OK','{"id": "41454182-b79d-4d4d-8fae-ee0d1064aa7d", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(64,'2027-01-02 14:07:57.104430','apikey:operator','bulkOperation','OK','{"id": "41454182-b79d-4d4d-8fae-ee0d1064aa7d", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(65,'2027-01-02 14:07:57.232951','apikey:operator','planBulkOperation','OK','{"id": "d65e09e9-b395-4db2-a3ca-b80fe2628c01", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(66,'2027-01-02 14:07:57.251542','apikey:operator','confirmBulkOperation','OK','{"id": "d65e09e9-b395-4db2-a3ca-b80fe2628c01", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(67,'2027-01-02 14:07:57.276422','apikey:operator','bulkOperation','OK','{"id": "d65e09e9-b395-4db2-a3ca-b80fe2628c01", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(68,'2027-01-02 14:07:57.463429','apikey:operator','planBulkOperation','OK','{"id": "01bd9e09-d2c1-492f-9e93-7a9e9ef60a67", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(69,'2027-01-02 14:07:57.501194','apikey:operator','confirmBulkOperation','OK','{"id": "01bd9e09-d2c1-492f-9e93-7a9e9ef60a67", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(70,'2027-01-02 14:07:57.520302','apikey:operator','bulkOperation','OK','{"id": "01bd9e09-d2c1-492f-9e93-7a9e9ef60a67", "kind": "WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(71,'2027-01-02 14:07:57.773109','apikey:operator','planBulkOperation','OK','{"id": "2096bf28-b48b-4c28-bc7a-b6c13569ba9e", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(72,'2027-01-02 14:07:57.802371','apikey:operator','confirmBulkOperation','OK','{"id": "2096bf28-b48b-4c28-bc7a-b6c13569ba9e", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(73,'2027-01-02 14:07:57.837601','apikey:operator','bulkOperation','OK','{"id": "2096bf28-b48b-4c28-bc7a-b6c13569ba9e", "kind": "WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(74,'2027-01-02 14:07:57.925040','apikey:operator','planBulkOperation','OK','{"id": "d69c37a0-af28-4e8b-9d63-102ef33bbfe0", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(75,'2027-01-02 14:07:57.947660','apikey:operator','confirmBulkOperation','OK','{"id": "d69c37a0-af28-4e8b-9d63-102ef33bbfe0", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(76,'2027-01-02 14:07:57.978877','apikey:operator','bulkOperation','OK','{"id": "d69c37a0-af28-4e8b-9d63-102ef33bbfe0", "kind": "WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(77,'2027-01-02 14:07:58.169291','apikey:operator','planBulkUndo','OK','{"id": "733890b7-90cd-4ad7-83bf-b21f53f72f27", "kind": "UNDO", "action": "UNDO:WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(78,'2027-01-02 14:07:58.198740','apikey:operator','confirmBulkOperation','OK','{"id": "733890b7-90cd-4ad7-83bf-b21f53f72f27", "kind": "UNDO", "action": "UNDO:WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(79,'2027-01-02 14:07:58.230867','apikey:operator','bulkOperation','OK','{"id": "733890b7-90cd-4ad7-83bf-b21f53f72f27", "kind": "UNDO", "action": "UNDO:WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(80,'2027-01-02 14:07:58.537195','apikey:operator','planBulkOperation','OK','{"id": "475d4385-5121-41a7-88d2-d6ac78f9b809", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(81,'2027-01-02 14:07:58.573607','apikey:operator','confirmBulkOperation','OK','{"id": "475d4385-5121-41a7-88d2-d6ac78f9b809", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(82,'2027-01-02 14:07:58.597429','apikey:operator','bulkOperation','OK','{"id": "475d4385-5121-41a7-88d2-d6ac78f9b809", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(83,'2027-01-02 14:07:58.857204','apikey:operator','planBulkOperation','OK','{"id": "2c68429f-e0bc-4857-8b1a-c2d600f1ca1e", "kind": "CANCEL"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(84,'2027-01-02 14:07:58.884078','apikey:operator','confirmBulkOperation','OK','{"id": "2c68429f-e0bc-4857-8b1a-c2d600f1ca1e", "kind": "CANCEL"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(85,'2027-01-02 14:07:58.919818','apikey:operator','bulkOperation','OK','{"id": "2c68429f-e0bc-4857-8b1a-c2d600f1ca1e", "kind": "CANCEL", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(86,'2027-01-02 14:07:59.043968','apikey:operator','requeueExecution','OK','{"id": 93, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(87,'2027-01-02 14:07:59.068695','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(88,'2027-01-02 14:07:59.115782','apikey:operator','triggerManifest','OK','{"id": 94, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(89,'2027-01-02 14:07:59.207270','apikey:operator','triggerManifest','OK','{"id": 95, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(90,'2027-01-02 14:07:59.317167','apikey:operator','planBulkOperation','OK','{"id": "a67e7cb4-5a89-4bd0-84b7-f4caff38d6df", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(91,'2027-01-02 14:07:59.363576','apikey:operator','confirmBulkOperation','OK','{"id": "a67e7cb4-5a89-4bd0-84b7-f4caff38d6df", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(92,'2027-01-02 14:07:59.411497','apikey:operator','bulkOperation','OK','{"id": "a67e7cb4-5a89-4bd0-84b7-f4caff38d6df", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(93,'2027-01-02 14:07:59.642356','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(94,'2027-01-02 14:07:59.662889','apikey:operator','triggerManifest','OK','{"id": 97, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(95,'2027-01-02 14:07:59.760699','apikey:operator','triggerManifest','OK','{"id": 98, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(96,'2027-01-02 14:07:59.988509','apikey:operator','planBulkOperation','OK','{"id": "e03c61bd-f208-4dd1-8b44-3c9bba65946e", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(97,'2027-01-02 14:08:00.037528','apikey:operator','confirmBulkOperation','OK','{"id": "e03c61bd-f208-4dd1-8b44-3c9bba65946e", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(98,'2027-01-02 14:08:00.088117','apikey:operator','bulkOperation','OK','{"id": "e03c61bd-f208-4dd1-8b44-3c9bba65946e", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(99,'2027-01-02 14:08:00.149067','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(100,'2027-01-02 14:08:00.178784','apikey:operator','triggerManifest','OK','{"id": 100, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(101,'2027-01-02 14:08:00.220005','apikey:operator','triggerManifest','OK','{"id": 101, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(102,'2027-01-02 14:08:00.274978','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(103,'2027-01-02 14:08:00.322122','apikey:operator','triggerManifest','OK','{"id": 102, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(104,'2027-01-02 14:08:00.457717','apikey:operator','deleteManifests','OK','{"mode": "partial", "items": 1, "created": 0, "existing": 0, "updated": 0, "deleted": 1, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(105,'2027-01-02 14:08:00.697070','apikey:operator','planBulkOperation','OK','{"id": "6297473f-9556-4151-84cb-7d5844d071ba", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(106,'2027-01-02 14:08:00.749224','apikey:operator','confirmBulkOperation','OK','{"id": "6297473f-9556-4151-84cb-7d5844d071ba", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(107,'2027-01-02 14:08:01.459152','apikey:operator','bulkOperation','OK','{"id": "6297473f-9556-4151-84cb-7d5844d071ba", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(108,'2027-01-02 14:08:01.789144','apikey:operator','planBulkOperation','OK','{"id": "f63d9da8-e78c-4d7b-aaec-5025af144907", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(109,'2027-01-02 14:08:01.837498','apikey:operator','confirmBulkOperation','OK','{"id": "f63d9da8-e78c-4d7b-aaec-5025af144907", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(110,'2027-01-02 14:08:02.649009','apikey:operator','planBulkOperation','OK','{"id": "d38d1599-e331-4764-87d0-c6185921f0ed", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(111,'2027-01-02 14:08:02.669730','apikey:operator','confirmBulkOperation','OK','{"id": "d38d1599-e331-4764-87d0-c6185921f0ed", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(112,'2027-01-02 14:08:02.827795','apikey:operator','pauseBulkOperation','OK','{"id": "d38d1599-e331-4764-87d0-c6185921f0ed", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(113,'2027-01-02 14:08:02.940220','apikey:operator','planBulkOperation','OK','{"id": "b56bb300-6f7d-4b4d-b2f3-bff1759e265b", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(114,'2027-01-02 14:08:03.192434','cli:deploy','trax train rate','OK','{"id": 23}',NULL,NULL,'["upgrade.post"]');
INSERT INTO "trax_audit_entry" VALUES(115,'2027-01-02 14:08:03.593169','apikey:operator','planBulkOperation','OK','{"id": "d65cb49b-eccf-4da6-8085-4dfa49458a50", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.upload"]');
INSERT INTO "trax_audit_entry" VALUES(116,'2027-01-02 14:08:03.622093','apikey:operator','confirmBulkOperation','OK','{"id": "d65cb49b-eccf-4da6-8085-4dfa49458a50", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.upload"]');
INSERT INTO "trax_audit_entry" VALUES(117,'2027-01-02 14:08:03.655401','apikey:operator','bulkOperation','OK','{"id": "d65cb49b-eccf-4da6-8085-4dfa49458a50", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.upload"]');
INSERT INTO "trax_audit_entry" VALUES(118,'2027-01-02 14:08:04.081095','apikey:operator','planBulkAction','OK','{"id": "1f79c951-7cbb-4640-8b5e-259e9704a138", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(119,'2027-01-02 14:08:04.095424','apikey:operator','confirmBulkOperation','OK','{"id": "1f79c951-7cbb-4640-8b5e-259e9704a138", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(120,'2027-01-02 14:08:04.267502','apikey:operator','bulkOperation','OK','{"id": "1f79c951-7cbb-4640-8b5e-259e9704a138", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(121,'2027-01-02 14:08:04.373033','apikey:operator','planBulkAction','OK','{"id": "94b71044-d9c6-4b69-864d-16503b0e585c", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(122,'2027-01-02 14:08:04.398993','apikey:operator','confirmBulkOperation','OK','{"id": "94b71044-d9c6-4b69-864d-16503b0e585c", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(123,'2027-01-02 14:08:04.577264','apikey:operator','pauseBulkOperation','OK','{"id": "94b71044-d9c6-4b69-864d-16503b0e585c", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(124,'2027-01-02 14:08:04.611760','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(125,'2027-01-02 14:08:04.800101','apikey:operator','import manifests','OK','{"id": "37900d5d-fe72-4e85-9601-159e4979404a", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(126,'2027-01-02 14:08:04.846247','apikey:operator','confirmBulkOperation','OK','{"id": "37900d5d-fe72-4e85-9601-159e4979404a", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(127,'2027-01-02 14:08:04.884238','apikey:operator','bulkOperation','OK','{"id": "37900d5d-fe72-4e85-9601-159e4979404a", "kind": "IMPORT", "action": "IMPORT:manifests", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(128,'2027-01-02 14:08:05.080844','apikey:operator','import queue','OK','{"id": "dc419238-b8e4-4a89-8748-48f11685e3da", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(129,'2027-01-02 14:08:05.107207','apikey:operator','confirmBulkOperation','OK','{"id": "dc419238-b8e4-4a89-8748-48f11685e3da", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(130,'2027-01-02 14:08:05.162246','apikey:operator','bulkOperation','OK','{"id": "dc419238-b8e4-4a89-8748-48f11685e3da", "kind": "IMPORT", "action": "IMPORT:workQueue", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(131,'2027-01-02 14:08:05.342997','apikey:operator','import queue','OK','{"id": "58b59880-62d2-416c-bfee-15350476528c", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(132,'2027-01-02 14:08:05.375458','apikey:operator','confirmBulkOperation','OK','{"id": "58b59880-62d2-416c-bfee-15350476528c", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(133,'2027-01-02 14:08:05.445871','apikey:operator','bulkOperation','OK','{"id": "58b59880-62d2-416c-bfee-15350476528c", "kind": "IMPORT", "action": "IMPORT:workQueue", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(134,'2027-01-02 14:08:05.528105','apikey:operator','planBulkUndo','OK','{"id": "bec3b323-f103-4ca3-a4be-98b7ef551740", "kind": "UNDO", "action": "UNDO:IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(135,'2027-01-02 14:08:05.565176','apikey:operator','confirmBulkOperation','OK','{"id": "bec3b323-f103-4ca3-a4be-98b7ef551740", "kind": "UNDO", "action": "UNDO:IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(136,'2027-01-02 14:08:05.737558','apikey:operator','bulkOperation','OK','{"id": "bec3b323-f103-4ca3-a4be-98b7ef551740", "kind": "UNDO", "action": "UNDO:IMPORT:workQueue", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(137,'2027-01-02 14:08:05.788896','apikey:operator','planBulkOperation','OK','{"id": "d3e2bcf6-d77a-4d7f-a780-025ecea95eba", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(138,'2027-01-02 14:08:05.829866','apikey:operator','confirmBulkOperation','OK','{"id": "d3e2bcf6-d77a-4d7f-a780-025ecea95eba", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(139,'2027-01-02 14:08:05.863451','apikey:operator','bulkOperation','OK','{"id": "d3e2bcf6-d77a-4d7f-a780-025ecea95eba", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(140,'2027-01-02 14:08:06.045129','apikey:operator','planBulkOperation','OK','{"id": "b9ff9123-4a77-4012-ac46-23c09cb35191", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(141,'2027-01-02 14:08:06.077749','apikey:operator','confirmBulkOperation','OK','{"id": "b9ff9123-4a77-4012-ac46-23c09cb35191", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(142,'2027-01-02 14:08:06.102705','apikey:operator','bulkOperation','OK','{"id": "b9ff9123-4a77-4012-ac46-23c09cb35191", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(143,'2027-01-02 14:08:06.186963','apikey:operator','planBulkOperation','OK','{"id": "3fce7237-9f3c-4a90-b013-479273817ff4", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(144,'2027-01-02 14:08:06.227964','apikey:operator','confirmBulkOperation','OK','{"id": "3fce7237-9f3c-4a90-b013-479273817ff4", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(145,'2027-01-02 14:08:06.267973','apikey:operator','bulkOperation','OK','{"id": "3fce7237-9f3c-4a90-b013-479273817ff4", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 1, "changed": 1, "failed": 1}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(146,'2027-01-02 14:08:06.477053','apikey:operator','planBulkUndo','OK','{"id": "42c12b00-fc4a-4abe-b3ec-e99b0bc78396", "kind": "UNDO", "action": "UNDO:ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(147,'2027-01-02 14:08:06.504378','apikey:operator','confirmBulkOperation','OK','{"id": "42c12b00-fc4a-4abe-b3ec-e99b0bc78396", "kind": "UNDO", "action": "UNDO:ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(148,'2027-01-02 14:08:06.527655','apikey:operator','bulkOperation','OK','{"id": "42c12b00-fc4a-4abe-b3ec-e99b0bc78396", "kind": "UNDO", "action": "UNDO:ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(149,'2027-01-02 14:08:06.588510','apikey:operator','planBulkOperation','OK','{"id": "228b703c-30bc-4487-8355-3b685bad7256", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(150,'2027-01-02 14:08:06.639269','apikey:operator','confirmBulkOperation','OK','{"id": "228b703c-30bc-4487-8355-3b685bad7256", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(151,'2027-01-02 14:08:06.694348','apikey:operator','bulkOperation','OK','{"id": "228b703c-30bc-4487-8355-3b685bad7256", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(152,'2027-01-02 14:08:06.869028','apikey:operator','planBulkOperation','OK','{"id": "221ee048-124a-46dd-8edf-c65209557a58", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(153,'2027-01-02 14:08:06.902615','apikey:operator','confirmBulkOperation','OK','{"id": "221ee048-124a-46dd-8edf-c65209557a58", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(154,'2027-01-02 14:08:06.927262','apikey:operator','bulkOperation','OK','{"id": "221ee048-124a-46dd-8edf-c65209557a58", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(155,'2027-01-02 14:08:07.088927','apikey:operator','planBulkOperation','OK','{"id": "2f749a7f-8a59-4309-a23f-bf6c524ce184", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(156,'2027-01-02 14:08:07.130701','apikey:operator','confirmBulkOperation','OK','{"id": "2f749a7f-8a59-4309-a23f-bf6c524ce184", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(157,'2027-01-02 14:08:07.179676','apikey:operator','bulkOperation','OK','{"id": "2f749a7f-8a59-4309-a23f-bf6c524ce184", "kind": "TRIGGER", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(158,'2027-01-02 14:08:07.261071','apikey:operator','planBulkOperation','OK','{"id": "887d29f7-a1d7-4c83-96a6-e418fe9a8b1d", "kind": "TRIGGER"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(159,'2027-01-02 14:08:07.301010','apikey:operator','confirmBulkOperation','OK','{"id": "887d29f7-a1d7-4c83-96a6-e418fe9a8b1d", "kind": "TRIGGER"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(160,'2027-01-02 14:08:07.338706','apikey:operator','bulkOperation','OK','{"id": "887d29f7-a1d7-4c83-96a6-e418fe9a8b1d", "kind": "TRIGGER", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(161,'2027-01-02 14:08:07.528402','apikey:operator','planBulkOperation','OK','{"id": "85edab72-6add-47ac-8ed5-5ddc57bf85f7", "kind": "ENABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(162,'2027-01-02 14:08:07.557412','apikey:operator','confirmBulkOperation','OK','{"id": "85edab72-6add-47ac-8ed5-5ddc57bf85f7", "kind": "ENABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(163,'2027-01-02 14:08:07.580170','apikey:operator','bulkOperation','OK','{"id": "85edab72-6add-47ac-8ed5-5ddc57bf85f7", "kind": "ENABLE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(164,'2027-01-02 14:08:07.633034','apikey:operator','planBulkOperation','OK','{"id": "349ed86f-16f0-49bb-bcff-b5f63227cac1", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(165,'2027-01-02 14:08:07.661025','apikey:operator','confirmBulkOperation','OK','{"id": "349ed86f-16f0-49bb-bcff-b5f63227cac1", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(166,'2027-01-02 14:08:07.679784','apikey:operator','bulkOperation','OK','{"id": "349ed86f-16f0-49bb-bcff-b5f63227cac1", "kind": "DISABLE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(167,'2027-01-02 14:08:07.850827','apikey:operator','planBulkOperation','OK','{"id": "4703c7dd-36f5-49c2-abf9-9f0bb952e3bb", "kind": "WITHDRAW"}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(168,'2027-01-02 14:08:07.881709','apikey:operator','confirmBulkOperation','OK','{"id": "4703c7dd-36f5-49c2-abf9-9f0bb952e3bb", "kind": "WITHDRAW"}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(169,'2027-01-02 14:08:07.911462','apikey:operator','bulkOperation','OK','{"id": "4703c7dd-36f5-49c2-abf9-9f0bb952e3bb", "kind": "WITHDRAW", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(170,'2027-01-02 14:08:07.944474','apikey:operator','confirmBulkOperation','OK','{"id": "aa2fd0f4-ffbc-42e0-a4c8-1600a9cbaf46", "kind": "CUSTOM", "action": "CUSTOM:auth.group:upgrade.greet"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(171,'2027-01-02 14:08:07.985781','apikey:operator','bulkOperation','OK','{"id": "aa2fd0f4-ffbc-42e0-a4c8-1600a9cbaf46", "kind": "CUSTOM", "action": "CUSTOM:auth.group:upgrade.greet", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(172,'2027-01-02 14:08:08.049068','apikey:operator','planBulkOperation','OK','{"id": "a5660a80-955b-4c6b-b082-fcdfccfe2328", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(173,'2027-01-02 14:08:08.080740','apikey:operator','confirmBulkOperation','OK','{"id": "a5660a80-955b-4c6b-b082-fcdfccfe2328", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(174,'2027-01-02 14:08:08.264417','apikey:operator','bulkOperation','OK','{"id": "a5660a80-955b-4c6b-b082-fcdfccfe2328", "kind": "TRIGGER", "status": "FINISHED", "total": 4, "done": 4, "changed": 4, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(175,'2027-01-02 14:08:08.345082','apikey:operator','planBulkOperation','OK','{"id": "db5b6f15-a045-4584-b0c2-7dd1a67730dd", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(176,'2027-01-02 14:08:08.409172','apikey:operator','planBulkOperation','OK','{"id": "64771970-0da4-40ab-b463-f91077173a59", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(177,'2027-01-02 14:08:08.573124','apikey:operator','planBulkOperation','OK','{"id": "4ea8e004-af7b-467f-bd86-b6150d502509", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(178,'2027-01-02 14:08:08.641128','apikey:operator','planBulkUndo','OK','{"id": "a3a0d403-6489-481d-9304-353315f98d37", "kind": "UNDO", "action": "UNDO:TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(179,'2027-01-02 14:08:08.697024','apikey:operator','import manifests','OK','{"id": "2006cb50-52c8-4b32-bd66-e3ce9b33374a", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(180,'2027-01-02 14:08:08.715913','apikey:operator','confirmBulkOperation','OK','{"id": "db5b6f15-a045-4584-b0c2-7dd1a67730dd", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(181,'2027-01-02 14:08:08.903277','apikey:operator','pauseBulkOperation','OK','{"id": "db5b6f15-a045-4584-b0c2-7dd1a67730dd", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(182,'2027-01-02 14:08:08.955066','apikey:operator','confirmBulkOperation','OK','{"id": "64771970-0da4-40ab-b463-f91077173a59", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(183,'2027-01-02 14:08:09.004552','apikey:operator','pauseBulkOperation','OK','{"id": "64771970-0da4-40ab-b463-f91077173a59", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(184,'2027-01-02 14:08:09.033793','apikey:operator','confirmBulkOperation','OK','{"id": "4ea8e004-af7b-467f-bd86-b6150d502509", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(185,'2027-01-02 14:08:09.075485','apikey:operator','pauseBulkOperation','OK','{"id": "4ea8e004-af7b-467f-bd86-b6150d502509", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(186,'2027-01-02 14:08:09.100408','apikey:operator','confirmBulkOperation','OK','{"id": "a3a0d403-6489-481d-9304-353315f98d37", "kind": "UNDO", "action": "UNDO:TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(187,'2027-01-02 14:08:09.260598','apikey:operator','pauseBulkOperation','OK','{"id": "a3a0d403-6489-481d-9304-353315f98d37", "kind": "UNDO", "action": "UNDO:TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(188,'2027-01-02 14:08:09.293424','apikey:operator','confirmBulkOperation','OK','{"id": "2006cb50-52c8-4b32-bd66-e3ce9b33374a", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(189,'2027-01-02 14:08:09.342255','apikey:operator','pauseBulkOperation','OK','{"id": "2006cb50-52c8-4b32-bd66-e3ce9b33374a", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(190,'2027-01-02 14:08:09.388336','apikey:operator','planBulkOperation','OK','{"id": "6c6d1105-d73a-49cb-8a6f-cc94314e5416", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(191,'2027-01-02 14:08:09.419536','apikey:operator','confirmBulkOperation','OK','{"id": "6c6d1105-d73a-49cb-8a6f-cc94314e5416", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(192,'2027-01-02 14:08:09.693035','apikey:operator','import queue','OK','{"id": "b8dce98a-c832-4831-b890-3ae994fe76d2", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.charge", "upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(193,'2027-01-02 14:08:09.716453','apikey:operator','confirmBulkOperation','OK','{"id": "b8dce98a-c832-4831-b890-3ae994fe76d2", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.charge", "upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(194,'2027-01-02 14:08:09.781026','apikey:operator','planBulkOperation','OK','{"id": "719b7d93-826d-4eb4-a311-341e97356b28", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
CREATE TABLE "trax_bulk_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "start" integer unsigned NOT NULL CHECK ("start" >= 0), "keys" text NOT NULL, "payloads" text NOT NULL, "changes" text NOT NULL, "operation_id" char(32) NOT NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_batch_start" UNIQUE ("operation_id", "start"));
INSERT INTO "trax_bulk_batch" VALUES(1,0,'[22]','','[]','fbfdabd3ab594b849e4c685d8181906e');
INSERT INTO "trax_bulk_batch" VALUES(2,0,'[58]','','[[58,[["{\"name\": \"edited\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,7,"2027-01-02T14:07:52.959606Z"],"4b69d614de19f8af"]]]','007aaa47be794bd8af8e36b059d16fc6');
INSERT INTO "trax_bulk_batch" VALUES(3,0,'[59]','','[[59,[["{\"name\": \"rescheduled\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,8,"2027-01-02T14:07:53.207632Z"],"56040061f199b440"]]]','42d49e883eda4b4684aec70e6e441884');
INSERT INTO "trax_bulk_batch" VALUES(4,0,'[61]','','[[61,[["{\"name\": \"retry-edited\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,39,9,"2027-01-02T15:03:46.012411Z"],"ea78849ba63fa03b"]]]','28afea3b65b64dfea7f03111891e3524');
INSERT INTO "trax_bulk_batch" VALUES(5,0,'[63]','','[[63,[["{\"name\": \"edit-undone\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,40,10,"2027-01-02T15:03:47.847908Z"],"7a84ffc3fa176e3e"]]]','818ebed94699484d95d07ef9ab468cbb');
INSERT INTO "trax_bulk_batch" VALUES(6,0,'[63]','[[["{\"name\": \"edit-undone\", \"weight\": 1, \"token\": \"**********\"}", "{\"set\": [\"name\", \"token\"]}", null, 40, 10, "2027-01-02T15:03:47.847908Z"], "7a84ffc3fa176e3e"]]','[]','752a6b5959064ad396a7d238626196ac');
INSERT INTO "trax_bulk_batch" VALUES(7,0,'[65]','','[[65,[["{\"name\": \"edited-shipped\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,41,11,"2027-01-02T14:56:10.846465Z"],"6f0002f41718603e"]]]','c98053b335eb4705aa9f4019156acdcd');
INSERT INTO "trax_bulk_batch" VALUES(8,0,'[18]','','[[18,68]]','c36d9e55e7424aa297d4b700b982b1ce');
INSERT INTO "trax_bulk_batch" VALUES(9,0,'[19]','','[[19,70]]','72d543a5ff584f9990fd531ecce925c8');
INSERT INTO "trax_bulk_batch" VALUES(10,0,'[71]','','[[71,[["{\"name\": \"corrected-shipped\", \"weight\": 7, \"token\": \"**********\"}","",null,46,13,"2027-01-02T15:03:33.491026Z"],"3d1c4c19fb12c6eb"]]]','26f9aa2989134e83aa908f39b9cbcd64');
INSERT INTO "trax_bulk_batch" VALUES(11,0,'[20]','','[[20,73]]','5b39be19a1ac493487c357b991fab4f5');
INSERT INTO "trax_bulk_batch" VALUES(12,0,'[20]','[73]','[]','c88b23e082e946909c6c6d111c342103');
INSERT INTO "trax_bulk_batch" VALUES(13,0,'[21]','','[[21,76]]','e7584418e14a4987969c0432fee6a9f0');
INSERT INTO "trax_bulk_batch" VALUES(14,0,'[22]','','[[22,79]]','9729047d518a4cbda6ad7190f4709fad');
INSERT INTO "trax_bulk_batch" VALUES(15,0,'[24]','','[[24,81]]','cf7b4ac531b54c8da9797a6423b6adc5');
INSERT INTO "trax_bulk_batch" VALUES(16,0,'[24]','[81]','[]','7fd7ed4a62de484cbe32d3dcb5f4b42e');
INSERT INTO "trax_bulk_batch" VALUES(17,0,'[24]','','[[24,82]]','41454182b79d4d4d8faeee0d1064aa7d');
INSERT INTO "trax_bulk_batch" VALUES(18,0,'[25]','','[[25,84]]','d65e09e9b3954db2a3cab80fe2628c01');
INSERT INTO "trax_bulk_batch" VALUES(19,0,'[84]','','[[84,["2027-01-02T14:07:57.518183Z",1]]]','01bd9e09d2c1492f9e937a9e9ef60a67');
INSERT INTO "trax_bulk_batch" VALUES(20,0,'[86]','','[[86,["2027-01-02T14:07:57.826980Z",0]]]','2096bf28b48b4c28bc7ab6c13569ba9e');
INSERT INTO "trax_bulk_batch" VALUES(21,0,'[87]','','[[87,["2027-01-02T14:07:57.970329Z",0]]]','d69c37a0af284e8b9d63102ef33bbfe0');
INSERT INTO "trax_bulk_batch" VALUES(22,0,'[87]','[["2027-01-02T14:07:57.970329Z", 0]]','[]','733890b790cd4ad783bfb21f53f72f27');
INSERT INTO "trax_bulk_batch" VALUES(23,0,'[26]','','[[26,"2027-01-02T14:07:58.591316Z"]]','475d4385512141a788d2d6ac78f9b809');
INSERT INTO "trax_bulk_batch" VALUES(24,0,'[62]','','[]','2c68429fe0bc48578b1ac2d600f1ca1e');
INSERT INTO "trax_bulk_batch" VALUES(25,0,'[27,28]','','[[27,96],[28,96]]','a67e7cb45a894bd084b7f4caff38d6df');
INSERT INTO "trax_bulk_batch" VALUES(26,0,'[29,30]','','[[29,99],[30,99]]','e03c61bdf2084dd18b443c9bba65946e');
INSERT INTO "trax_bulk_batch" VALUES(27,0,'[31,32]','','[[31,106],[32,107]]','6297473f9556415184cb7d5844d071ba');
INSERT INTO "trax_bulk_batch" VALUES(28,0,'[33,34]','','[[33,110]]','f63d9da8e78c4d7baaec5025af144907');
INSERT INTO "trax_bulk_batch" VALUES(29,0,'[111,112]','','[[111,[["{\"name\": \"half-edited-1\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,32,"2027-01-02T14:08:02.564094Z"],"d71f4cc025178273"]],[112,[["{\"name\": \"half-edited-2\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,33,"2027-01-02T14:08:02.581466Z"],"c4e68e6858c0c041"]]]','d38d1599e331476487d0c6185921f0ed');
INSERT INTO "trax_bulk_batch" VALUES(30,2,'[113]','','[]','d38d1599e331476487d0c6185921f0ed');
INSERT INTO "trax_bulk_batch" VALUES(31,0,'[114]','','[]','b56bb3006f7d4b4db2f3bff1759e265b');
INSERT INTO "trax_bulk_batch" VALUES(32,0,'[40,41]','','[[40,"2027-01-02T14:08:03.634841Z"],[41,"2027-01-02T14:08:03.634841Z"]]','d65cb49beccf4da680854dfa49458a50');
INSERT INTO "trax_bulk_batch" VALUES(33,2,'[44]','','[[44,"2027-01-02T14:08:03.653407Z"]]','d65cb49beccf4da680854dfa49458a50');
INSERT INTO "trax_bulk_batch" VALUES(34,0,'[4,5]','','[[4,[{"name":"str:team-1"},"f67c51ed2cc6f24b6e937f4a20c88101"]],[5,[{"name":"str:team-2"},"18db49fcec1c838e23a728b6bd2016a7"]]]','1f79c9517cbb46408b5e259e9704a138');
INSERT INTO "trax_bulk_batch" VALUES(35,2,'[6]','','[[6,[{"name":"str:team-3"},"4614a6e8ed1685a5a5570e81cc6912f2"]]]','1f79c9517cbb46408b5e259e9704a138');
INSERT INTO "trax_bulk_batch" VALUES(36,0,'[7,8]','','[[7,[{"name":"str:crew-1"},"ac453985472c2e8a3f567a4016277300"]],[8,[{"name":"str:crew-2"},"029ecd9822edc563864f9446b366a081"]]]','94b71044d9c64b69864d16503b0e585c');
INSERT INTO "trax_bulk_batch" VALUES(37,2,'[9]','','[]','94b71044d9c64b69864d16503b0e585c');
INSERT INTO "trax_bulk_batch" VALUES(38,0,'[2,3]','[["created", "created-by-import", {"train_name": "upgrade.report", "input": "{\"name\": \"created\", \"pages\": 1, \"request\": \"a823d5d6-f117-452f-ab42-a797168f491d\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3, "group": "default", "fingerprint": "6767099b6e56ce855495f2ee07e3aee8"}], ["changed", "changed-by-import", 33, 1, {"input": "{\"name\": \"before\", \"pages\": 1, \"request\": \"4d5e6942-2410-43ad-9eee-aa392210354e\"}", "priority": 0}, {"input": "{\"name\": \"after\", \"pages\": 1, \"request\": \"4d5e6942-2410-43ad-9eee-aa392210354e\"}", "priority": 8}]]','[[2,[34,[1,null,null,false]]],[3,[33,[2,{"input":"{\"name\": \"before\", \"pages\": 1, \"request\": \"4d5e6942-2410-43ad-9eee-aa392210354e\"}","priority":0},null,false]]]]','37900d5dfe724e859601159e4979404a');
INSERT INTO "trax_bulk_batch" VALUES(39,0,'[2,3]','[["created", "imported-1", {"fingerprint": "76bb2ce5bcca2f274d5a0d43b4e91fef", "train_name": "upgrade.report", "input": "{\"name\": \"one\", \"pages\": 1, \"request\": \"1281920f-c937-4955-859f-92033cc9526e\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3, "run_at": "2090-01-01T09:00:00+00:00"}], ["created", "imported-2", {"fingerprint": "dc6cfcd574bab2240eee60dedad97715", "train_name": "upgrade.report", "input": "{\"name\": \"two\", \"pages\": 1, \"request\": \"3eb36602-6da2-4c70-a413-0f8ae6b270fb\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3, "run_at": "2090-01-01T09:00:00+00:00"}]]','[[2,[159,"c0d68c9cd6783c9e55cfa6b5244ea64b"]],[3,[160,"21d25771485efbfb8ffe764b1e72720a"]]]','dc419238b8e44a89874848f11685e3da');
INSERT INTO "trax_bulk_batch" VALUES(40,2,'[4]','[["created", "imported-3", {"fingerprint": "b74975b50ee11a67b3d53ea9458be5c9", "train_name": "upgrade.report", "input": "{\"name\": \"three\", \"pages\": 1, \"request\": \"fd6ea13f-b5e1-46fb-9996-963b82d034ec\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3, "run_at": "2090-01-01T09:00:00+00:00"}]]','[[4,[161,"2aa499fe63f1002405dfc763405181be"]]]','dc419238b8e44a89874848f11685e3da');
INSERT INTO "trax_bulk_batch" VALUES(41,0,'[2,3]','[["created", "unimported-1", {"fingerprint": "b15423a5c6022c9de8b4a13be0b3e712", "train_name": "upgrade.report", "input": "{\"name\": \"one\", \"pages\": 1, \"request\": \"c782ad86-df87-4f93-9f05-3679bbf7f4be\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}], ["created", "unimported-2", {"fingerprint": "fee817f31f25128f68a1b92e3ffd2e71", "train_name": "upgrade.report", "input": "{\"name\": \"two\", \"pages\": 1, \"request\": \"561d42f9-2560-425f-802a-bb5212ce748d\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[2,[162,"f8fb887008ee977b39346f3d700381e9"]],[3,[163,"8ece64efcda3141416ca31ca819683e6"]]]','58b5988062d2416cbfee15350476528c');
INSERT INTO "trax_bulk_batch" VALUES(42,2,'[4]','[["created", "unimported-3", {"fingerprint": "f39afa70d2cfa20eb60b912170606553", "train_name": "upgrade.report", "input": "{\"name\": \"three\", \"pages\": 1, \"request\": \"6f919703-75f1-493c-99cc-bf2d346d8fe9\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[4,[164,"ba83ce94e7cc5a377b1d981dd6fe4abc"]]]','58b5988062d2416cbfee15350476528c');
INSERT INTO "trax_bulk_batch" VALUES(43,0,'[164,163]','["ba83ce94e7cc5a377b1d981dd6fe4abc", "8ece64efcda3141416ca31ca819683e6"]','[]','bec3b323f1034ca3a4be98b7ef551740');
INSERT INTO "trax_bulk_batch" VALUES(44,2,'[162]','["f8fb887008ee977b39346f3d700381e9"]','[]','bec3b323f1034ca3a4be98b7ef551740');
INSERT INTO "trax_bulk_batch" VALUES(45,0,'[4]','','[[4,165]]','d3e2bcf6d77a4d7fa780025ecea95eba');
INSERT INTO "trax_bulk_batch" VALUES(46,0,'[6]','','[[6,"2027-01-02T14:08:06.092416Z"]]','b9ff91234a774012ac4623c09cb35191');
INSERT INTO "trax_bulk_batch" VALUES(47,0,'[5,6]','','[[5,166]]','3fce72379f3c4a90b013479273817ff4');
INSERT INTO "trax_bulk_batch" VALUES(48,0,'[6]','["2027-01-02T14:08:06.092416Z"]','[]','42c12b00fc4a4abeb3ece99b0bc78396');
INSERT INTO "trax_bulk_batch" VALUES(49,0,'[1,3]','','[[1,{"entry":169,"left":"01a2d6baad273eb42890258287000000:0:False:aa2fd0f4-ffbc-42e0-a4c8-1600a9cbaf46:0:0:upgrade.greet","before":null}],[3,{"entry":170,"left":"01a2d6baad284f076dfcc7e528000000:0:False:aa2fd0f4-ffbc-42e0-a4c8-1600a9cbaf46:0:0:upgrade.greet","before":null}]]','aa2fd0f4ffbc42e0a4c81600a9cbaf46');
INSERT INTO "trax_bulk_batch" VALUES(50,0,'[2]','','[[2,167]]','228b703c30bc448783553b685bad7256');
INSERT INTO "trax_bulk_batch" VALUES(51,0,'[3]','','[[3,"2027-01-02T14:08:06.916618Z"]]','221ee048124a46dd8edfc65209557a58');
INSERT INTO "trax_bulk_batch" VALUES(52,0,'[15]','','[[15,{"entry":168,"left":"01a2d6baaa09a7540af4fa2b60000000:0:False:2f749a7f-8a59-4309-a23f-bf6c524ce184:1:0:upgrade.greet","before":null}]]','2f749a7f8a594309a23fbf6c524ce184');
INSERT INTO "trax_bulk_batch" VALUES(53,0,'[28]','','[[28,{"entry":24,"left":"01a2d6ba6cc591be5067156461000000:1:True:887d29f7-a1d7-4c83-96a6-e418fe9a8b1d:1:0:upgrade.charge","before":{"run_at":"2027-01-02T15:05:52.040318Z","by_operator":false,"operation_id":null,"ask_afresh":false,"replay_of":20,"lane":"1:0:upgrade.charge"}}]]','887d29f7a1d74c8396a6e418fe9a8b1d');
INSERT INTO "trax_bulk_batch" VALUES(54,0,'[7,26]','','[[7,3],[26,2]]','85edab726add47ac8ed55ddc57bf85f7');
INSERT INTO "trax_bulk_batch" VALUES(55,0,'[6,16]','','[[6,2],[16,2]]','349ed86f16f049bbbcffb5f63227cac1');
INSERT INTO "trax_bulk_batch" VALUES(56,0,'[37,165]','','[[37,["2027-01-02T14:08:07.902851Z",0]],[165,["2027-01-02T14:08:07.902851Z",1]]]','4703c7dd36f549c2abf99f0bb952e3bb');
INSERT INTO "trax_bulk_batch" VALUES(57,0,'[18,19]','','[[18,{"entry":171,"left":"01a2d6baadb6d1e0f1ba1b64b3000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet","before":null}],[19,{"entry":172,"left":"01a2d6baadb6c1b22b70d3f225000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet","before":null}]]','a5660a80955b4c6bb082fcdfccfe2328');
INSERT INTO "trax_bulk_batch" VALUES(58,2,'[20,21]','','[[20,{"entry":173,"left":"01a2d6baae46a27f0b689ea01f000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet","before":null}],[21,{"entry":174,"left":"01a2d6baae463ef6d72f48b5db000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet","before":null}]]','a5660a80955b4c6bb082fcdfccfe2328');
INSERT INTO "trax_bulk_batch" VALUES(59,0,'[8,9]','','[[8,175],[9,176]]','db5b6f15a0454584b0c27dd1a67730dd');
INSERT INTO "trax_bulk_batch" VALUES(60,2,'[10]','','[]','db5b6f15a0454584b0c27dd1a67730dd');
INSERT INTO "trax_bulk_batch" VALUES(61,0,'[11,12]','','[[11,"2027-01-02T14:08:08.980374Z"],[12,"2027-01-02T14:08:08.980374Z"]]','647719700da440abb463f91077173a59');
INSERT INTO "trax_bulk_batch" VALUES(62,2,'[13]','','[]','647719700da440abb463f91077173a59');
INSERT INTO "trax_bulk_batch" VALUES(63,0,'[22,23]','','[[22,2]]','4ea8e004af7b467fbd86b6150d502509');
INSERT INTO "trax_bulk_batch" VALUES(64,2,'[24,25]','','[]','4ea8e004af7b467fbd86b6150d502509');
INSERT INTO "trax_bulk_batch" VALUES(65,0,'[18,19]','[{"entry": 171, "left": "01a2d6baadb6d1e0f1ba1b64b3000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet", "before": null}, {"entry": 172, "left": "01a2d6baadb6c1b22b70d3f225000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet", "before": null}]','[]','a3a0d4036489481d9304353315f98d37');
INSERT INTO "trax_bulk_batch" VALUES(66,2,'[20,21]','[{"entry": 173, "left": "01a2d6baae46a27f0b689ea01f000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet", "before": null}, {"entry": 174, "left": "01a2d6baae463ef6d72f48b5db000000:0:False:a5660a80-955b-4c6b-b082-fcdfccfe2328:1:0:upgrade.greet", "before": null}]','[]','a3a0d4036489481d9304353315f98d37');
INSERT INTO "trax_bulk_batch" VALUES(67,0,'[2,3]','[["created", "imported-1", {"train_name": "upgrade.greet", "input": "\"one\"", "max_retries": 3, "group": "default", "fingerprint": "df042f24eba1d7d001173fdbaf621b64"}], ["created", "imported-2", {"train_name": "upgrade.greet", "input": "\"two\"", "max_retries": 3, "group": "default", "fingerprint": "7b21565b3b2b045dc4b124c8da4fbf51"}]]','[[2,[35,[1,null,null,false]]],[3,[36,[1,null,null,false]]]]','2006cb5052c84b32bd66e3ce9b33374a');
INSERT INTO "trax_bulk_batch" VALUES(68,2,'[4,5]','[["created", "imported-cron", {"train_name": "upgrade.greet", "input": "\"cron\"", "priority": 4, "max_retries": 3, "timezone": "Europe/Paris", "schedule_type": "CRON", "cron": "0 3 1 1 *", "group": "imported", "fingerprint": "f768ac87cb9c6d2532286a3ceeed709a"}], ["created", "imported-once", {"train_name": "upgrade.greet", "input": "\"once\"", "max_retries": 3, "schedule_type": "ONCE", "run_at": "2090-01-01T09:00:00+00:00", "group": "default", "fingerprint": "2f1d469e500b892f1671523a9eefd384"}]]','[]','2006cb5052c84b32bd66e3ce9b33374a');
INSERT INTO "trax_bulk_batch" VALUES(69,4,'[6,7]','[["created", "imported-secret", {"train_name": "upgrade.charge", "input": "{\"customer\": \"c\", \"token\": \"**********\"}", "secrets": "[[[\"token\"], \"token-of-file\"]]", "max_retries": 0, "schedule_type": "INTERVAL", "interval_seconds": 600, "group": "default", "fingerprint": "e9c5dea3dd3def0b4d061a1294dc7361"}], ["changed", "edited-by-import", 17, 1, {"priority": 0}, {"priority": 9}]]','[]','2006cb5052c84b32bd66e3ce9b33374a');
INSERT INTO "trax_bulk_batch" VALUES(70,6,'[8,9]','[["created", "imported-dependent", {"train_name": "upgrade.greet", "input": "\"dependent\"", "max_retries": 3, "schedule_type": "DEPENDENT", "group": "default", "depends_on": "imported-1", "fingerprint": "ec4b431ca645e15a97d9e3b8bc828822"}], ["invalid", "imported-invalid", "cron: Give five fields: minute, hour, day of month, month and day of week."]]','[]','2006cb5052c84b32bd66e3ce9b33374a');
INSERT INTO "trax_bulk_batch" VALUES(71,0,'[14,15]','','[[14,177]]','6c6d1105d73a49cb8a6fcc94314e5416');
INSERT INTO "trax_bulk_batch" VALUES(72,0,'[2,3]','[["created", "file-1", {"fingerprint": "b15423a5c6022c9de8b4a13be0b3e712", "train_name": "upgrade.report", "input": "{\"name\": \"one\", \"pages\": 1, \"request\": \"1d5c1010-0935-4aa7-ac4d-4657d49188bd\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}], ["created", "file-2", {"fingerprint": "fee817f31f25128f68a1b92e3ffd2e71", "train_name": "upgrade.report", "input": "{\"name\": \"two\", \"pages\": 1, \"request\": \"a39ded65-82cc-4830-86df-00d7cca97432\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[2,[178,"05f5d20f80a2a5e07752a51054749a72"]],[3,[179,"f7ee2eb5811b7a486ee09487b2fbda6a"]]]','b8dce98ac8324831b8903ae994fe76d2');
INSERT INTO "trax_bulk_batch" VALUES(73,2,'[4,5]','[["created", "file-later", {"fingerprint": "6eb09575f9141f3d74471912542b8015", "train_name": "upgrade.report", "input": "{\"name\": \"later\", \"pages\": 1, \"request\": \"89d8ec7a-a87f-415c-994d-32d5b7e36423\"}", "fields_set": "{\"set\": [\"name\"]}", "priority": 6, "max_retries": 3, "run_at": "2090-01-01T09:00:00+00:00"}], ["created", "file-secret", {"fingerprint": "0a6f2168cfcab880ad7f49f39569694a", "train_name": "upgrade.charge", "input": "{\"customer\": \"c\", \"token\": \"**********\"}", "secrets": "[[[\"token\"], \"token-of-file\"]]"}]]','[]','b8dce98ac8324831b8903ae994fe76d2');
INSERT INTO "trax_bulk_batch" VALUES(74,4,'[6]','[["created", "file-invalid", {"fingerprint": "1b899c18f8d4f0276b93287820e31b7c", "train_name": "upgrade.report", "input": "{\"name\": \"invalid\", \"pages\": 1, \"request\": \"4437107d-21a4-41af-8d8d-4f56eb8c32da\"}", "fields_set": "{\"set\": [\"name\"]}", "priority": 99, "max_retries": 3}]]','[]','b8dce98ac8324831b8903ae994fe76d2');
INSERT INTO "trax_bulk_batch" VALUES(75,0,'[7]','','[]','719b7d93826d4eb4a311341e97356b28');
CREATE TABLE "trax_bulk_failure" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" bigint NOT NULL, "key" text NOT NULL, "reason" text NOT NULL, "operation_id" char(32) NOT NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_failure_number" UNIQUE ("operation_id", "number"));
INSERT INTO "trax_bulk_failure" VALUES(1,6,'6','It had already been acknowledged.','3fce72379f3c4a90b013479273817ff4');
CREATE TABLE "trax_bulk_operation" ("id" char(32) NOT NULL PRIMARY KEY, "kind" varchar(255) NOT NULL, "filter" text NOT NULL CHECK ((JSON_VALID("filter") OR "filter" IS NULL)), "description" text NOT NULL, "actor" varchar(255) NOT NULL, "node" varchar(255) NOT NULL, "per_second" real NULL, "canary" integer unsigned NULL CHECK ("canary" >= 0), "status" varchar(8) NOT NULL, "canary_state" varchar(6) NOT NULL, "halt_reason" text NOT NULL, "started_at" datetime NOT NULL, "finished_at" datetime NULL, "due_at" datetime NOT NULL, "advanced_at" datetime NOT NULL, "resumed_at" datetime NOT NULL, "resumed_from" integer unsigned NOT NULL CHECK ("resumed_from" >= 0), "total" integer unsigned NOT NULL CHECK ("total" >= 0), "actionable" integer unsigned NOT NULL CHECK ("actionable" >= 0), "preview" text NOT NULL CHECK ((JSON_VALID("preview") OR "preview" IS NULL)), "problems" text NOT NULL CHECK ((JSON_VALID("problems") OR "problems" IS NULL)), "needs" text NOT NULL CHECK ((JSON_VALID("needs") OR "needs" IS NULL)), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "changed" integer unsigned NOT NULL CHECK ("changed" >= 0), "failed" integer unsigned NOT NULL CHECK ("failed" >= 0), "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "username" text NULL, "options" text NOT NULL CHECK ((JSON_VALID("options") OR "options" IS NULL)), "stalls" smallint unsigned NOT NULL CHECK ("stalls" >= 0), "source" varchar(6) NOT NULL, "rehearsal" text NOT NULL CHECK ((JSON_VALID("rehearsal") OR "rehearsal" IS NULL)), "canary_detail" text NOT NULL, "canary_overridden_by" text NOT NULL, "canary_queued" integer unsigned NOT NULL CHECK ("canary_queued" >= 0), "follows_id" char(32) NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, "canary_restarted_at" datetime NULL, "reading" text NULL CHECK ((JSON_VALID("reading") OR "reading" IS NULL)), "resumed_by" text NULL CHECK ((JSON_VALID("resumed_by") OR "resumed_by" IS NULL)), "successor" varchar(255) NULL, "successor_user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "trains" text NULL, CONSTRAINT "trax_operation_counts_fit" CHECK (("changed" <= ("done") AND "total" >= ("done" + "failed"))), CONSTRAINT "trax_operation_finished_whole" CHECK ((NOT ("status" = 'FINISHED') OR "total" = ("done" + "failed"))), CONSTRAINT "trax_operation_end_time" CHECK ((("status" IN ('FINISHED', 'FAILED', 'CANCELED') AND "finished_at" IS NOT NULL) OR (NOT ("status" IN ('FINISHED', 'FAILED', 'CANCELED')) AND NOT ("finished_at" IS NOT NULL)))));
INSERT INTO "trax_bulk_operation" VALUES('fbfdabd3ab594b849e4c685d8181906e','CANCEL','{"executions": {"ids": [22]}}','where the id is among 22','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:51.848929','2027-01-02 14:07:51.871804','2027-01-02 14:07:51.871792','2027-01-02 14:07:51.871792','2027-01-02 14:07:51.848942',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('007aaa47be794bd8af8e36b059d16fc6','EDIT','{"workQueue": {"ids": [58]}}','where the id is among 58','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:53.150271','2027-01-02 14:07:53.182738','2027-01-02 14:07:53.182727','2027-01-02 14:07:53.182727','2027-01-02 14:07:53.150279',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": "2090-01-01T09:00:00Z"}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "58", "changes": [["input.weight", "1", "5"], ["run at", "2027-01-02 14:07:52 UTC", "2090-01-01 09:00:00 UTC"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('42d49e883eda4b4684aec70e6e441884','EDIT','{"workQueue": {"ids": [59]}}','where the id is among 59','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:53.283447','2027-01-02 14:07:53.304179','2027-01-02 14:07:53.304169','2027-01-02 14:07:53.304169','2027-01-02 14:07:53.283455',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "set": null, "unset": null, "rename": null, "set_priority": -5, "set_run_at": "2090-01-01T09:00:00Z"}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "59", "changes": [["priority", "8", "-5"], ["run at", "2027-01-02 14:07:53 UTC", "2090-01-01 09:00:00 UTC"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('28afea3b65b64dfea7f03111891e3524','EDIT','{"workQueue": {"ids": [61]}}','where the id is among 61','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:53.571983','2027-01-02 14:07:53.591217','2027-01-02 14:07:53.591207','2027-01-02 14:07:53.591207','2027-01-02 14:07:53.571992',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": "2090-01-01T09:00:00Z"}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "61", "changes": [["input.weight", "1", "5"], ["run at", "2027-01-02 15:03:46 UTC", "2090-01-01 09:00:00 UTC"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('818ebed94699484d95d07ef9ab468cbb','EDIT','{"workQueue": {"ids": [63]}}','where the id is among 63','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:53.866123','2027-01-02 14:07:53.892304','2027-01-02 14:07:53.892289','2027-01-02 14:07:53.892289','2027-01-02 14:07:53.866135',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "63", "changes": [["input.weight", "1", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('752a6b5959064ad396a7d238626196ac','UNDO:EDIT','{}','that operation 818ebed9-4699-484d-95d0-7ef9ab468cbb changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:53.993065','2027-01-02 14:07:54.022330','2027-01-02 14:07:54.022314','2027-01-02 14:07:54.022314','2027-01-02 14:07:53.993081',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'818ebed94699484d95d07ef9ab468cbb',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('c98053b335eb4705aa9f4019156acdcd','EDIT','{"workQueue": {"ids": [65]}}','where the id is among 65','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:54.302996','2027-01-02 14:07:54.333644','2027-01-02 14:07:54.333625','2027-01-02 14:07:54.333625','2027-01-02 14:07:54.303005',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "65", "changes": [["input.weight", "1", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('c36d9e55e7424aa297d4b700b982b1ce','REQUEUE','{"deadLetters": {"ids": [18]}}','where the id is among 18','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:54.599969','2027-01-02 14:07:54.657557','2027-01-02 14:07:54.657541','2027-01-02 14:07:54.657541','2027-01-02 14:07:54.599978',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": ["weight=7"], "unset": null, "rename": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "18", "changes": [["input.weight", "1", "7"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('72d543a5ff584f9990fd531ecce925c8','REQUEUE','{"deadLetters": {"ids": [19]}}','where the id is among 19','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:55.235749','2027-01-02 14:07:55.265927','2027-01-02 14:07:55.265917','2027-01-02 14:07:55.265917','2027-01-02 14:07:55.235756',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": ["weight=7"], "unset": null, "rename": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "19", "changes": [["input.weight", "1", "7"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('26f9aa2989134e83aa908f39b9cbcd64','EDIT','{"workQueue": {"ids": [71]}}','where the id is among 71','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:55.414381','2027-01-02 14:07:55.435995','2027-01-02 14:07:55.435985','2027-01-02 14:07:55.435985','2027-01-02 14:07:55.414389',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "71", "changes": [["input.weight", "7", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('5b39be19a1ac493487c357b991fab4f5','REQUEUE','{"deadLetters": {"ids": [20]}}','where the id is among 20','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:55.604125','2027-01-02 14:07:55.639541','2027-01-02 14:07:55.639533','2027-01-02 14:07:55.639533','2027-01-02 14:07:55.604132',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": ["weight=7"], "unset": null, "rename": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "20", "changes": [["input.weight", "1", "7"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('c88b23e082e946909c6c6d111c342103','UNDO:REQUEUE','{}','that operation 5b39be19-a1ac-4934-87c3-57b991fab4f5 changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:55.724029','2027-01-02 14:07:55.754314','2027-01-02 14:07:55.754303','2027-01-02 14:07:55.754303','2027-01-02 14:07:55.724036',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'5b39be19a1ac493487c357b991fab4f5',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('e7584418e14a4987969c0432fee6a9f0','REQUEUE','{"deadLetters": {"ids": [21]}}','where the id is among 21','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:56.065563','2027-01-02 14:07:56.106404','2027-01-02 14:07:56.106391','2027-01-02 14:07:56.106391','2027-01-02 14:07:56.065575',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('9729047d518a4cbda6ad7190f4709fad','REQUEUE','{"deadLetters": {"ids": [22]}}','where the id is among 22','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:56.325832','2027-01-02 14:07:56.352216','2027-01-02 14:07:56.352206','2027-01-02 14:07:56.352206','2027-01-02 14:07:56.325841',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('cf7b4ac531b54c8da9797a6423b6adc5','REQUEUE','{"deadLetters": {"ids": [24]}}','where the id is among 24','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:56.567866','2027-01-02 14:07:56.603542','2027-01-02 14:07:56.603529','2027-01-02 14:07:56.603529','2027-01-02 14:07:56.567874',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('7fd7ed4a62de484cbe32d3dcb5f4b42e','UNDO:REQUEUE','{}','that operation cf7b4ac5-31b5-4c8d-a979-7a6423b6adc5 changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:56.824652','2027-01-02 14:07:56.861814','2027-01-02 14:07:56.861803','2027-01-02 14:07:56.861803','2027-01-02 14:07:56.824659',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'cf7b4ac531b54c8da9797a6423b6adc5',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('41454182b79d4d4d8faeee0d1064aa7d','REQUEUE','{"deadLetters": {"ids": [24]}}','where the id is among 24','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:57.067551','2027-01-02 14:07:57.104058','2027-01-02 14:07:57.104049','2027-01-02 14:07:57.104049','2027-01-02 14:07:57.067558',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('d65e09e9b3954db2a3cab80fe2628c01','REQUEUE','{"deadLetters": {"ids": [25]}}','where the id is among 25','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:57.251071','2027-01-02 14:07:57.276064','2027-01-02 14:07:57.276055','2027-01-02 14:07:57.276055','2027-01-02 14:07:57.251077',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('01bd9e09d2c1492f9e937a9e9ef60a67','WITHDRAW','{"workQueue": {"ids": [84]}}','where the id is among 84','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:57.500434','2027-01-02 14:07:57.519948','2027-01-02 14:07:57.519940','2027-01-02 14:07:57.519940','2027-01-02 14:07:57.500446',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('2096bf28b48b4c28bc7ab6c13569ba9e','WITHDRAW','{"workQueue": {"ids": [86]}}','where the id is among 86','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:57.801795','2027-01-02 14:07:57.836918','2027-01-02 14:07:57.836900','2027-01-02 14:07:57.836900','2027-01-02 14:07:57.801804',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('d69c37a0af284e8b9d63102ef33bbfe0','WITHDRAW','{"workQueue": {"ids": [87]}}','where the id is among 87','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:57.947078','2027-01-02 14:07:57.978373','2027-01-02 14:07:57.978356','2027-01-02 14:07:57.978356','2027-01-02 14:07:57.947087',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('733890b790cd4ad783bfb21f53f72f27','UNDO:WITHDRAW','{}','that operation d69c37a0-af28-4e8b-9d63-102ef33bbfe0 changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:58.197957','2027-01-02 14:07:58.230308','2027-01-02 14:07:58.230293','2027-01-02 14:07:58.230293','2027-01-02 14:07:58.197972',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'d69c37a0af284e8b9d63102ef33bbfe0',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('475d4385512141a788d2d6ac78f9b809','ACKNOWLEDGE','{"deadLetters": {"ids": [26]}}','where the id is among 26','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:58.560547','2027-01-02 14:07:58.592713','2027-01-02 14:07:58.592700','2027-01-02 14:07:58.592700','2027-01-02 14:07:58.560556',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": "Sent by hand."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('2c68429fe0bc48578b1ac2d600f1ca1e','CANCEL','{"executions": {"ids": [62]}}','where the id is among 62','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:58.883396','2027-01-02 14:07:58.919270','2027-01-02 14:07:58.919255','2027-01-02 14:07:58.919255','2027-01-02 14:07:58.883406',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('a67e7cb45a894bd084b7f4caff38d6df','REQUEUE','{"deadLetters": {"ids": [27, 28]}}','where the id is among 27, 28','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:07:59.362886','2027-01-02 14:07:59.411007','2027-01-02 14:07:59.410992','2027-01-02 14:07:59.410992','2027-01-02 14:07:59.362898',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('e03c61bdf2084dd18b443c9bba65946e','REQUEUE','{"deadLetters": {"ids": [29, 30]}}','where the id is among 29, 30','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:00.036813','2027-01-02 14:08:00.087592','2027-01-02 14:08:00.087577','2027-01-02 14:08:00.087577','2027-01-02 14:08:00.036824',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('6297473f9556415184cb7d5844d071ba','REQUEUE','{"deadLetters": {"ids": [31, 32]}}','where the id is among 31, 32','apikey:operator','node-1',NULL,1,'FINISHED','PASSED','','2027-01-02 14:08:00.744503','2027-01-02 14:08:01.458555','2027-01-02 14:08:01.458544','2027-01-02 14:08:01.458544','2027-01-02 14:08:01.434246',1,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','1 of 1 job completed','',1,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('f63d9da8e78c4d7baaec5025af144907','REQUEUE','{"deadLetters": {"ids": [33, 34]}}','where the id is among 33, 34','apikey:operator','node-1',NULL,1,'PAUSED','BRAKED','The canary braked: 1 of 1 job did not complete.','2027-01-02 14:08:01.828650',NULL,'2027-01-02 14:08:02.407665','2027-01-02 14:08:01.893996','2027-01-02 14:08:01.828659',0,2,2,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','1 of 1 job did not complete','',1,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('d38d1599e331476487d0c6185921f0ed','EDIT','{"workQueue": {"ids": [111, 112, 113]}}','where the id is among 111, 112, 113','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 14:08:02.669035',NULL,'2027-01-02 14:08:02.690291','2027-01-02 14:08:02.690291','2027-01-02 14:08:02.669047',0,3,3,'{}','[]','["upgrade.ship"]',2,2,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": "2090-01-01T09:00:00Z"}',0,'FILTER','{"tried": 3, "changing": 3, "failing": 0, "rows": [{"key": "111", "changes": [["input.weight", "1", "5"], ["run at", "2027-01-02 14:08:02 UTC", "2090-01-01 09:00:00 UTC"]], "problem": ""}, {"key": "112", "changes": [["input.weight", "1", "5"], ["run at", "2027-01-02 14:08:02 UTC", "2090-01-01 09:00:00 UTC"]], "problem": ""}, {"key": "113", "changes": [["input.weight", "1", "5"], ["run at", "2027-01-02 14:08:02 UTC", "2090-01-01 09:00:00 UTC"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('b56bb3006f7d4b4db2f3bff1759e265b','EDIT','{"workQueue": {"ids": [114]}}','where the id is among 114','apikey:operator','',NULL,NULL,'PLANNED','','','2027-01-02 14:08:02.933626',NULL,'2027-01-02 14:08:02.896645','2027-01-02 14:08:02.896646','2027-01-02 14:08:02.896648',0,1,1,'{}','[]','["upgrade.ship"]',0,0,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": 50, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "114", "changes": [["input.weight", "1", "5"], ["priority", "35", "50"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('d65cb49beccf4da680854dfa49458a50','ACKNOWLEDGE','{"deadLetters": {"ids": [40, 41, 44]}}','where the id is among 40, 41, 44','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:03.608681','2027-01-02 14:08:03.654814','2027-01-02 14:08:03.654802','2027-01-02 14:08:03.654802','2027-01-02 14:08:03.608689',0,3,3,'{}','[]','[]',3,3,0,1,'operator','{"note": "Known."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.upload"]');
INSERT INTO "trax_bulk_operation" VALUES('1f79c9517cbb46408b5e259e9704a138','CUSTOM:auth.group:rename','{}','where name__startswith=team','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:04.094817','2027-01-02 14:08:04.266795','2027-01-02 14:08:04.266778','2027-01-02 14:08:04.266778','2027-01-02 14:08:04.094826',0,3,3,'{}','[]','[]',3,3,0,1,'operator','{"note": null, "action_options": "{\"suffix\": \"-renamed\", \"password\": \"password-of-the-directory\"}", "action_options_set": ""}',0,'CUSTOM','{"tried": 3, "changing": 3, "failing": 0, "rows": [{"key": "4", "changes": [["name", "team-1", "team-1-renamed"]], "problem": ""}, {"key": "5", "changes": [["name", "team-2", "team-2-renamed"]], "problem": ""}, {"key": "6", "changes": [["name", "team-3", "team-3-renamed"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('94b71044d9c64b69864d16503b0e585c','CUSTOM:auth.group:rename','{}','where name__startswith=crew','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 14:08:04.398204',NULL,'2027-01-02 14:08:04.444087','2027-01-02 14:08:04.444087','2027-01-02 14:08:04.398214',0,3,3,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "action_options": "{\"suffix\": \"-renamed\", \"password\": \"password-of-the-directory\"}", "action_options_set": ""}',0,'CUSTOM','{"tried": 3, "changing": 3, "failing": 0, "rows": [{"key": "7", "changes": [["name", "crew-1", "crew-1-renamed"]], "problem": ""}, {"key": "8", "changes": [["name", "crew-2", "crew-2-renamed"]], "problem": ""}, {"key": "9", "changes": [["name", "crew-3", "crew-3-renamed"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('37900d5dfe724e859601159e4979404a','IMPORT:manifests','{}','from manifests.csv into manifests','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:04.845575','2027-01-02 14:08:04.876181','2027-01-02 14:08:04.876167','2027-01-02 14:08:04.876167','2027-01-02 14:08:04.845584',0,2,2,'{"created": 1, "changed": 1, "unchanged": 0, "invalid": 0}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name", "priority"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('dc419238b8e44a89874848f11685e3da','IMPORT:workQueue','{}','from queue.csv into the queue','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:05.106509','2027-01-02 14:08:05.161724','2027-01-02 14:08:05.161710','2027-01-02 14:08:05.161710','2027-01-02 14:08:05.106518',0,3,3,'{"created": 3, "changed": 0, "unchanged": 0, "invalid": 0}','[]','[]',3,3,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name", "run_at"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('58b5988062d2416cbfee15350476528c','IMPORT:workQueue','{}','from queue.csv into the queue','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:05.374802','2027-01-02 14:08:05.445323','2027-01-02 14:08:05.445305','2027-01-02 14:08:05.445305','2027-01-02 14:08:05.374810',0,3,3,'{"created": 3, "changed": 0, "unchanged": 0, "invalid": 0}','[]','[]',3,3,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name", "run_at"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('bec3b323f1034ca3a4be98b7ef551740','UNDO:IMPORT:workQueue','{}','that operation 58b59880-62d2-416c-bfee-15350476528c changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:05.552511','2027-01-02 14:08:05.736947','2027-01-02 14:08:05.736934','2027-01-02 14:08:05.736934','2027-01-02 14:08:05.552520',0,3,3,'{}','[]','[]',3,3,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'58b5988062d2416cbfee15350476528c',NULL,NULL,NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('d3e2bcf6d77a4d7fa780025ecea95eba','REQUEUE','{"deadLetters": {"ids": [4]}}','where the id is among 4','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:05.820710','2027-01-02 14:08:05.862920','2027-01-02 14:08:05.862906','2027-01-02 14:08:05.862906','2027-01-02 14:08:05.820719',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('b9ff91234a774012ac4623c09cb35191','ACKNOWLEDGE','{"deadLetters": {"ids": [6]}}','where the id is among 6','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:06.068723','2027-01-02 14:08:06.102265','2027-01-02 14:08:06.102252','2027-01-02 14:08:06.102252','2027-01-02 14:08:06.068731',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": "By mistake."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('3fce72379f3c4a90b013479273817ff4','REQUEUE','{"deadLetters": {"ids": [5, 6]}}','where the id is among 5, 6','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:06.227350','2027-01-02 14:08:06.267489','2027-01-02 14:08:06.267475','2027-01-02 14:08:06.267475','2027-01-02 14:08:06.227360',0,2,1,'{}','[]','[]',1,1,1,1,'operator','{"note": null, "ask_afresh": true, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('42c12b00fc4a4abeb3ece99b0bc78396','UNDO:ACKNOWLEDGE','{}','that operation b9ff9123-4a77-4012-ac46-23c09cb35191 changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:06.503786','2027-01-02 14:08:06.527124','2027-01-02 14:08:06.527109','2027-01-02 14:08:06.527109','2027-01-02 14:08:06.503796',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'b9ff91234a774012ac4623c09cb35191',NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('aa2fd0f4ffbc42e0a4c81600a9cbaf46','CUSTOM:auth.group:upgrade.greet','{}','','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:07.943822','2027-01-02 14:08:07.985020','2027-01-02 14:08:07.985003','2027-01-02 14:08:07.985003','2027-01-02 14:08:07.943830',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'CUSTOM','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('228b703c30bc448783553b685bad7256','REQUEUE','{"deadLetters": {"ids": [2]}}','where the id is among 2','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:06.638452','2027-01-02 14:08:06.693907','2027-01-02 14:08:06.693894','2027-01-02 14:08:06.693894','2027-01-02 14:08:06.638470',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('221ee048124a46dd8edfc65209557a58','ACKNOWLEDGE','{"deadLetters": {"ids": [3]}}','where the id is among 3','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:06.901863','2027-01-02 14:08:06.926451','2027-01-02 14:08:06.926437','2027-01-02 14:08:06.926437','2027-01-02 14:08:06.901878',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": "Refunded."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('2f749a7f8a594309a23fbf6c524ce184','TRIGGER','{"manifests": {"ids": [15]}}','where the id is among 15','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:07.129955','2027-01-02 14:08:07.179208','2027-01-02 14:08:07.179193','2027-01-02 14:08:07.179193','2027-01-02 14:08:07.129968',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('887d29f7a1d74c8396a6e418fe9a8b1d','TRIGGER','{"manifests": {"ids": [28]}}','where the id is among 28','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:07.288265','2027-01-02 14:08:07.338251','2027-01-02 14:08:07.338237','2027-01-02 14:08:07.338237','2027-01-02 14:08:07.288273',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": true}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('85edab726add47ac8ed55ddc57bf85f7','ENABLE','{"manifests": {"ids": [7, 26]}}','where the id is among 7, 26','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:07.552758','2027-01-02 14:08:07.579776','2027-01-02 14:08:07.579765','2027-01-02 14:08:07.579765','2027-01-02 14:08:07.556804',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('349ed86f16f049bbbcffb5f63227cac1','DISABLE','{"manifests": {"ids": [6, 16]}}','where the id is among 6, 16','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:07.652350','2027-01-02 14:08:07.679373','2027-01-02 14:08:07.679361','2027-01-02 14:08:07.679361','2027-01-02 14:08:07.652358',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('4703c7dd36f549c2abf99f0bb952e3bb','WITHDRAW','{"workQueue": {"ids": [37, 165]}}','where the id is among 37, 165','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:07.880953','2027-01-02 14:08:07.910977','2027-01-02 14:08:07.910964','2027-01-02 14:08:07.910964','2027-01-02 14:08:07.880967',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('a5660a80955b4c6bb082fcdfccfe2328','TRIGGER','{"manifests": {"ids": [18, 19, 20, 21]}}','where the id is among 18, 19, 20, 21','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 14:08:08.080182','2027-01-02 14:08:08.263956','2027-01-02 14:08:08.263939','2027-01-02 14:08:08.263939','2027-01-02 14:08:08.080191',0,4,4,'{}','[]','[]',4,4,0,1,'operator','{"note": null, "ask_afresh": false}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('db5b6f15a0454584b0c27dd1a67730dd','REQUEUE','{"deadLetters": {"ids": [8, 9, 10]}}','where the id is among 8, 9, 10','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 14:08:08.715382',NULL,'2027-01-02 14:08:08.768527','2027-01-02 14:08:08.768527','2027-01-02 14:08:08.715390',0,3,3,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": true, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('647719700da440abb463f91077173a59','ACKNOWLEDGE','{"deadLetters": {"ids": [11, 12, 13]}}','where the id is among 11, 12, 13','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 14:08:08.954371',NULL,'2027-01-02 14:08:08.988537','2027-01-02 14:08:08.988537','2027-01-02 14:08:08.954383',0,3,3,'{}','[]','[]',2,2,0,1,'operator','{"note": "Written off."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('4ea8e004af7b467fbd86b6150d502509','DISABLE','{"manifests": {"ids": [22, 23, 24, 25]}}','where the id is among 22, 23, 24, 25','apikey:operator','node-1',0.01,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 14:08:09.033073',NULL,'2027-01-02 14:09:49.033073','2027-01-02 14:08:09.055422','2027-01-02 14:08:09.033081',0,4,4,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('a3a0d4036489481d9304353315f98d37','UNDO:TRIGGER','{}','that operation a5660a80-955b-4c6b-b082-fcdfccfe2328 changed','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 14:08:09.099912',NULL,'2027-01-02 14:08:09.133279','2027-01-02 14:08:09.133279','2027-01-02 14:08:09.099918',0,4,4,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'a5660a80955b4c6bb082fcdfccfe2328',NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('2006cb5052c84b32bd66e3ce9b33374a','IMPORT:manifests','{}','from manifests.csv into manifests','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 14:08:09.284568',NULL,'2027-01-02 14:08:09.326062','2027-01-02 14:08:09.326062','2027-01-02 14:08:09.284575',0,8,7,'{"created": 6, "changed": 1, "unchanged": 0, "invalid": 1}','[[9, "cron: Give five fields: minute, hour, day of month, month and day of week."]]','[]',2,2,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input", "cron", "timezone", "interval_seconds", "run_at", "depends_on", "group", "priority"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('6c6d1105d73a49cb8a6fcc94314e5416','REQUEUE','{"deadLetters": {"ids": [14, 15]}}','where the id is among 14, 15','apikey:operator','node-1',NULL,1,'RUNNING','TRYING','','2027-01-02 14:08:09.418974',NULL,'2027-01-02 14:08:09.986810','2027-01-02 14:08:09.469519','2027-01-02 14:08:09.418981',0,2,2,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',1,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('b8dce98ac8324831b8903ae994fe76d2','IMPORT:workQueue','{}','from queue.csv into the queue','apikey:operator','node-1',NULL,NULL,'RUNNING','','','2027-01-02 14:08:09.715871',NULL,'2027-01-02 14:08:09.740297','2027-01-02 14:08:09.740297','2027-01-02 14:08:09.715878',0,5,5,'{"created": 5, "changed": 0, "unchanged": 0, "invalid": 0}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name", "input.customer", "input.token", "priority", "run_at"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.charge", "upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('719b7d93826d4eb4a311341e97356b28','ACKNOWLEDGE','{"deadLetters": {"ids": [7]}}','where the id is among 7','apikey:operator','',NULL,NULL,'PLANNED','','','2027-01-02 14:08:09.773462',NULL,'2027-01-02 14:08:09.765575','2027-01-02 14:08:09.765577','2027-01-02 14:08:09.765579',0,1,1,'{}','[]','[]',0,0,0,1,'operator','{"note": "Planned before."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
CREATE TABLE "trax_dead_letter" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "reason" text NOT NULL, "cause" varchar(12) NOT NULL, "retries_used" smallint unsigned NOT NULL CHECK ("retries_used" >= 0), "created_at" datetime NOT NULL, "status" varchar(21) NOT NULL, "resolved_at" datetime NULL, "note" text NOT NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "requeued_as_id" bigint NULL REFERENCES "trax_queue_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL UNIQUE REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, "cause_rules" smallint unsigned NULL CHECK ("cause_rules" >= 0), CONSTRAINT "trax_letter_resolved_time" CHECK ((("status" = 'AWAITING_INTERVENTION' AND "resolved_at" IS NULL) OR (NOT ("status" = 'AWAITING_INTERVENTION') AND NOT ("resolved_at" IS NULL)))));
INSERT INTO "trax_dead_letter" VALUES(1,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',NULL,NULL,2,2);
INSERT INTO "trax_dead_letter" VALUES(2,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','RETRIED','2027-01-02 14:08:06.693244','',NULL,167,3,2);
INSERT INTO "trax_dead_letter" VALUES(3,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','ACKNOWLEDGED','2027-01-02 14:08:06.916618','Refunded.',NULL,NULL,4,2);
INSERT INTO "trax_dead_letter" VALUES(4,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',NULL,165,5,2);
INSERT INTO "trax_dead_letter" VALUES(5,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','RETRIED','2027-01-02 14:08:06.266353','',NULL,166,6,2);
INSERT INTO "trax_dead_letter" VALUES(6,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',NULL,NULL,7,2);
INSERT INTO "trax_dead_letter" VALUES(7,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',NULL,NULL,8,2);
INSERT INTO "trax_dead_letter" VALUES(8,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','RETRIED','2027-01-02 14:08:08.767792','',NULL,175,9,2);
INSERT INTO "trax_dead_letter" VALUES(9,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','RETRIED','2027-01-02 14:08:08.767792','',NULL,176,10,2);
INSERT INTO "trax_dead_letter" VALUES(10,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',NULL,NULL,11,2);
INSERT INTO "trax_dead_letter" VALUES(11,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','ACKNOWLEDGED','2027-01-02 14:08:08.980374','Written off.',NULL,NULL,12,2);
INSERT INTO "trax_dead_letter" VALUES(12,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','ACKNOWLEDGED','2027-01-02 14:08:08.980374','Written off.',NULL,NULL,13,2);
INSERT INTO "trax_dead_letter" VALUES(13,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',NULL,NULL,14,2);
INSERT INTO "trax_dead_letter" VALUES(14,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','RETRIED','2027-01-02 14:08:09.458150','',NULL,177,15,2);
INSERT INTO "trax_dead_letter" VALUES(15,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',NULL,NULL,16,2);
INSERT INTO "trax_dead_letter" VALUES(16,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 14:07:51.694070','AWAITING_INTERVENTION',NULL,'',27,NULL,19,2);
INSERT INTO "trax_dead_letter" VALUES(17,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 14:07:52.621608','AWAITING_INTERVENTION',NULL,'',NULL,NULL,32,2);
INSERT INTO "trax_dead_letter" VALUES(18,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 14:07:54.505675','RETRIED','2027-01-02 14:07:54.652493','',NULL,68,44,2);
INSERT INTO "trax_dead_letter" VALUES(19,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:54.748377','RETRIED','2027-01-02 14:07:55.265300','',NULL,70,45,2);
INSERT INTO "trax_dead_letter" VALUES(20,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:55.523321','AWAITING_INTERVENTION',NULL,'',NULL,73,48,2);
INSERT INTO "trax_dead_letter" VALUES(21,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 14:07:55.855279','RETRIED','2027-01-02 14:07:56.105552','',NULL,76,50,2);
INSERT INTO "trax_dead_letter" VALUES(22,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:56.239532','RETRIED','2027-01-02 14:07:56.351670','',NULL,79,52,2);
INSERT INTO "trax_dead_letter" VALUES(23,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:56.428029','AWAITING_INTERVENTION',NULL,'',NULL,NULL,53,2);
INSERT INTO "trax_dead_letter" VALUES(24,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:56.479591','RETRIED','2027-01-02 14:07:57.103468','',NULL,82,54,2);
INSERT INTO "trax_dead_letter" VALUES(25,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:57.183491','AWAITING_INTERVENTION',NULL,'',NULL,84,56,2);
INSERT INTO "trax_dead_letter" VALUES(26,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 14:07:58.380252','ACKNOWLEDGED','2027-01-02 14:07:58.591316','Sent by hand.',NULL,NULL,60,2);
INSERT INTO "trax_dead_letter" VALUES(27,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:59.171525','RETRIED','2027-01-02 14:07:59.410025','',29,96,64,2);
INSERT INTO "trax_dead_letter" VALUES(28,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:59.259133','RETRIED','2027-01-02 14:07:59.410025','',29,96,65,2);
INSERT INTO "trax_dead_letter" VALUES(29,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:59.722102','RETRIED','2027-01-02 14:08:00.086492','',30,99,67,2);
INSERT INTO "trax_dead_letter" VALUES(30,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:07:59.815366','RETRIED','2027-01-02 14:08:00.086492','',30,99,68,2);
INSERT INTO "trax_dead_letter" VALUES(31,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:08:00.484098','RETRIED','2027-01-02 14:08:00.792639','',NULL,106,72,2);
INSERT INTO "trax_dead_letter" VALUES(32,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:08:00.515829','RETRIED','2027-01-02 14:08:01.457887','',NULL,107,73,2);
INSERT INTO "trax_dead_letter" VALUES(33,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:08:01.560351','RETRIED','2027-01-02 14:08:01.882121','',NULL,110,75,2);
INSERT INTO "trax_dead_letter" VALUES(34,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:08:01.619655','AWAITING_INTERVENTION',NULL,'',NULL,NULL,76,2);
INSERT INTO "trax_dead_letter" VALUES(35,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 14:08:01.980763','AWAITING_INTERVENTION',NULL,'',NULL,NULL,77,2);
INSERT INTO "trax_dead_letter" VALUES(36,'upgrade.upload','RuntimeError: Upload failed: <Response [503]>','3c84e0a09982',0,'2027-01-02 14:08:03.279888','AWAITING_INTERVENTION',NULL,'',NULL,NULL,86,2);
INSERT INTO "trax_dead_letter" VALUES(37,'upgrade.upload','RuntimeError: Upload failed: <Response [401]>','3c84e0a09982',0,'2027-01-02 14:08:03.311182','AWAITING_INTERVENTION',NULL,'',NULL,NULL,87,2);
INSERT INTO "trax_dead_letter" VALUES(38,'upgrade.upload','RuntimeError: Session qzkfhwbxnvtrplmd has expired','286550d8cfee',0,'2027-01-02 14:08:03.339076','AWAITING_INTERVENTION',NULL,'',NULL,NULL,88,2);
INSERT INTO "trax_dead_letter" VALUES(39,'upgrade.upload','RuntimeError: Session XvbTqLmzRkwPdHsn has expired','3a9091ffa2ee',0,'2027-01-02 14:08:03.374374','AWAITING_INTERVENTION',NULL,'',NULL,NULL,89,2);
INSERT INTO "trax_dead_letter" VALUES(40,'upgrade.upload','RuntimeError: Session jwpxgcnzhtkqfbvr has expired','37d90aebb490',0,'2027-01-02 14:08:03.407725','ACKNOWLEDGED','2027-01-02 14:08:03.634841','Known.',NULL,NULL,90,2);
INSERT INTO "trax_dead_letter" VALUES(41,'upgrade.upload','RuntimeError: Upload failed: <Response [503]>','3c84e0a09982',0,'2027-01-02 14:08:03.441726','ACKNOWLEDGED','2027-01-02 14:08:03.634841','Known.',NULL,NULL,91,2);
INSERT INTO "trax_dead_letter" VALUES(42,'upgrade.upload','CarrierError: The depot is closed.','32ba07bf1bff',0,'2027-01-02 14:08:03.478034','AWAITING_INTERVENTION',NULL,'',NULL,NULL,92,2);
INSERT INTO "trax_dead_letter" VALUES(43,'upgrade.upload','CarrierError: No van is free.','32ba07bf1bff',0,'2027-01-02 14:08:03.499059','AWAITING_INTERVENTION',NULL,'',NULL,NULL,93,2);
INSERT INTO "trax_dead_letter" VALUES(44,'upgrade.upload','CarrierError: The road is flooded.','32ba07bf1bff',0,'2027-01-02 14:08:03.535537','ACKNOWLEDGED','2027-01-02 14:08:03.653407','Known.',NULL,NULL,94,2);
INSERT INTO "trax_dead_letter" VALUES(45,'tests.upgrade.trains_2.add','CarrierError: The depot is closed.','1523fcf20afb',0,'2027-01-02 14:08:03.714009','AWAITING_INTERVENTION',NULL,'',NULL,NULL,96,2);
INSERT INTO "trax_dead_letter" VALUES(46,'tests.upgrade.trains_2.sign_in','ValueError: The directory refused **********.','ab15bd84b509',0,'2027-01-02 14:08:03.925221','AWAITING_INTERVENTION',NULL,'',NULL,NULL,101,2);
CREATE TABLE "trax_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "question" varchar(200) NOT NULL, "occurrence" integer unsigned NOT NULL CHECK ("occurrence" >= 0), "answer" text NOT NULL, "replayed" bool NOT NULL, "decided_at" datetime NOT NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_decision_question" UNIQUE ("run_id", "question", "occurrence"));
INSERT INTO "trax_decision" VALUES(1,'channel',0,'"email"',0,'2027-01-02 14:07:50.623249',1);
INSERT INTO "trax_decision" VALUES(2,'channel',0,'"email"',0,'2027-01-02 14:07:51.535493',2);
INSERT INTO "trax_decision" VALUES(3,'channel',0,'"email"',0,'2027-01-02 14:07:51.544079',3);
INSERT INTO "trax_decision" VALUES(4,'channel',0,'"email"',0,'2027-01-02 14:07:51.555379',4);
INSERT INTO "trax_decision" VALUES(5,'channel',0,'"email"',0,'2027-01-02 14:07:51.566442',5);
INSERT INTO "trax_decision" VALUES(6,'channel',0,'"email"',0,'2027-01-02 14:07:51.569943',6);
INSERT INTO "trax_decision" VALUES(7,'channel',0,'"email"',0,'2027-01-02 14:07:51.576235',7);
INSERT INTO "trax_decision" VALUES(8,'channel',0,'"email"',0,'2027-01-02 14:07:51.579389',8);
INSERT INTO "trax_decision" VALUES(9,'channel',0,'"email"',0,'2027-01-02 14:07:51.581882',9);
INSERT INTO "trax_decision" VALUES(10,'channel',0,'"email"',0,'2027-01-02 14:07:51.589495',10);
INSERT INTO "trax_decision" VALUES(11,'channel',0,'"email"',0,'2027-01-02 14:07:51.598344',11);
INSERT INTO "trax_decision" VALUES(12,'channel',0,'"email"',0,'2027-01-02 14:07:51.606190',12);
INSERT INTO "trax_decision" VALUES(13,'channel',0,'"email"',0,'2027-01-02 14:07:51.613597',13);
INSERT INTO "trax_decision" VALUES(14,'channel',0,'"email"',0,'2027-01-02 14:07:51.622183',14);
INSERT INTO "trax_decision" VALUES(15,'channel',0,'"email"',0,'2027-01-02 14:07:51.626244',15);
INSERT INTO "trax_decision" VALUES(16,'channel',0,'"email"',0,'2027-01-02 14:07:51.640305',16);
INSERT INTO "trax_decision" VALUES(17,'channel',0,'"email"',0,'2027-01-02 14:07:51.654299',17);
INSERT INTO "trax_decision" VALUES(18,'channel',0,'"email"',0,'2027-01-02 14:07:51.669711',19);
INSERT INTO "trax_decision" VALUES(19,'channel',0,'"email"',0,'2027-01-02 14:07:51.676711',20);
INSERT INTO "trax_decision" VALUES(38,'channel',0,'"email"',0,'2027-01-02 14:07:52.050247',23);
INSERT INTO "trax_decision" VALUES(39,'channel',0,'"email"',0,'2027-01-02 14:07:52.207267',25);
INSERT INTO "trax_decision" VALUES(41,'channel',0,'"email"',0,'2027-01-02 14:07:52.270613',26);
INSERT INTO "trax_decision" VALUES(43,'channel',0,'"email"',0,'2027-01-02 14:07:52.328204',27);
INSERT INTO "trax_decision" VALUES(45,'channel',0,'"email"',0,'2027-01-02 14:07:52.378477',28);
INSERT INTO "trax_decision" VALUES(47,'channel',0,'"email"',1,'2027-01-02 14:07:52.378477',29);
INSERT INTO "trax_decision" VALUES(49,'channel',0,'"email"',0,'2027-01-02 14:07:52.478943',30);
INSERT INTO "trax_decision" VALUES(51,'channel',0,'"email"',0,'2027-01-02 14:07:52.539878',31);
INSERT INTO "trax_decision" VALUES(53,'channel',0,'"email"',1,'2027-01-02 14:07:52.539878',32);
INSERT INTO "trax_decision" VALUES(55,'channel',0,'"email"',0,'2027-01-02 14:07:52.654549',33);
INSERT INTO "trax_decision" VALUES(57,'channel',0,'"email"',1,'2027-01-02 14:07:52.654549',34);
INSERT INTO "trax_decision" VALUES(59,'channel',0,'"email"',0,'2027-01-02 14:07:52.774788',35);
INSERT INTO "trax_decision" VALUES(61,'channel',0,'"email"',1,'2027-01-02 14:07:52.774788',36);
INSERT INTO "trax_decision" VALUES(63,'channel',0,'"email"',1,'2027-01-02 14:07:52.774788',37);
INSERT INTO "trax_decision" VALUES(65,'channel',0,'"email"',1,'2027-01-02 14:07:52.774788',38);
INSERT INTO "trax_decision" VALUES(67,'channel',0,'"email"',0,'2027-01-02 14:07:53.458311',39);
INSERT INTO "trax_decision" VALUES(69,'channel',0,'"email"',0,'2027-01-02 14:07:53.633383',40);
INSERT INTO "trax_decision" VALUES(71,'channel',0,'"email"',0,'2027-01-02 14:07:54.179210',41);
INSERT INTO "trax_decision" VALUES(73,'channel',0,'"email"',0,'2027-01-02 14:07:54.375337',42);
INSERT INTO "trax_decision" VALUES(75,'channel',0,'"email"',0,'2027-01-02 14:07:54.427153',43);
INSERT INTO "trax_decision" VALUES(77,'channel',0,'"email"',1,'2027-01-02 14:07:54.427153',44);
INSERT INTO "trax_decision" VALUES(79,'channel',0,'"email"',0,'2027-01-02 14:07:54.731557',45);
INSERT INTO "trax_decision" VALUES(81,'channel',0,'"email"',0,'2027-01-02 14:07:55.296898',46);
INSERT INTO "trax_decision" VALUES(83,'channel',0,'"email"',0,'2027-01-02 14:07:55.462717',47);
INSERT INTO "trax_decision" VALUES(85,'channel',0,'"email"',0,'2027-01-02 14:07:55.510163',48);
INSERT INTO "trax_decision" VALUES(87,'channel',0,'"email"',0,'2027-01-02 14:07:55.798274',49);
INSERT INTO "trax_decision" VALUES(89,'channel',0,'"email"',1,'2027-01-02 14:07:55.798274',50);
INSERT INTO "trax_decision" VALUES(91,'channel',0,'"email"',1,'2027-01-02 14:07:55.798274',51);
INSERT INTO "trax_decision" VALUES(93,'channel',0,'"email"',0,'2027-01-02 14:07:56.230596',52);
INSERT INTO "trax_decision" VALUES(95,'channel',0,'"email"',1,'2027-01-02 14:07:56.230596',53);
INSERT INTO "trax_decision" VALUES(97,'channel',0,'"email"',0,'2027-01-02 14:07:56.470743',54);
INSERT INTO "trax_decision" VALUES(99,'channel',0,'"email"',1,'2027-01-02 14:07:56.470743',55);
INSERT INTO "trax_decision" VALUES(101,'channel',0,'"email"',0,'2027-01-02 14:07:57.178913',56);
INSERT INTO "trax_decision" VALUES(103,'channel',0,'"email"',0,'2027-01-02 14:07:57.562331',57);
INSERT INTO "trax_decision" VALUES(105,'channel',0,'"email"',0,'2027-01-02 14:07:58.277003',58);
INSERT INTO "trax_decision" VALUES(107,'channel',0,'"email"',0,'2027-01-02 14:07:58.320584',59);
INSERT INTO "trax_decision" VALUES(109,'channel',0,'"email"',1,'2027-01-02 14:07:58.320584',60);
INSERT INTO "trax_decision" VALUES(111,'channel',0,'"email"',0,'2027-01-02 14:07:58.642975',61);
INSERT INTO "trax_decision" VALUES(113,'channel',0,'"email"',0,'2027-01-02 14:07:58.987564',63);
INSERT INTO "trax_decision" VALUES(115,'channel',0,'"email"',0,'2027-01-02 14:07:59.151417',64);
INSERT INTO "trax_decision" VALUES(117,'channel',0,'"email"',0,'2027-01-02 14:07:59.232717',65);
INSERT INTO "trax_decision" VALUES(119,'channel',0,'"email"',1,'2027-01-02 14:07:59.232717',66);
INSERT INTO "trax_decision" VALUES(121,'channel',0,'"email"',0,'2027-01-02 14:07:59.691503',67);
INSERT INTO "trax_decision" VALUES(123,'channel',0,'"email"',0,'2027-01-02 14:07:59.791229',68);
INSERT INTO "trax_decision" VALUES(125,'channel',0,'"email"',0,'2027-01-02 14:08:00.234946',69);
INSERT INTO "trax_decision" VALUES(127,'channel',0,'"email"',0,'2027-01-02 14:08:00.347193',70);
INSERT INTO "trax_decision" VALUES(129,'channel',0,'"email"',1,'2027-01-02 14:08:00.347193',71);
INSERT INTO "trax_decision" VALUES(131,'channel',0,'"email"',0,'2027-01-02 14:08:00.474429',72);
INSERT INTO "trax_decision" VALUES(133,'channel',0,'"email"',0,'2027-01-02 14:08:00.507078',73);
INSERT INTO "trax_decision" VALUES(135,'channel',0,'"email"',1,'2027-01-02 14:08:00.474429',74);
INSERT INTO "trax_decision" VALUES(137,'channel',0,'"email"',0,'2027-01-02 14:08:01.549328',75);
INSERT INTO "trax_decision" VALUES(139,'channel',0,'"email"',0,'2027-01-02 14:08:01.610835',76);
INSERT INTO "trax_decision" VALUES(141,'channel',0,'"email"',1,'2027-01-02 14:08:01.549328',77);
CREATE TABLE "trax_host" ("id" char(32) NOT NULL PRIMARY KEY, "name" varchar(255) NOT NULL, "version" varchar(50) NOT NULL, "slots" integer unsigned NULL CHECK ("slots" >= 0), "trains" text NOT NULL CHECK ((JSON_VALID("trains") OR "trains" IS NULL)), "started_at" datetime NOT NULL, "heartbeat_at" datetime NOT NULL, "queues" text NOT NULL CHECK ((JSON_VALID("queues") OR "queues" IS NULL)));
INSERT INTO "trax_host" VALUES('f95904f690f84c2390d551135d905b86','node-1','0.2.0',8,'["test.fails", "test.fails_until_fixed", "test.reports_back", "test.signs_all_in", "test.signs_in", "test.succeeds", "test.tags", "test.waits", "tests.upgrade.trains_2.add", "tests.upgrade.trains_2.count_attempts", "tests.upgrade.trains_2.refresh", "tests.upgrade.trains_2.sign_in", "trax.prune", "upgrade.archive", "upgrade.charge", "upgrade.charge_with_retries", "upgrade.fan_out", "upgrade.greet", "upgrade.index", "upgrade.issue_pass", "upgrade.payroll", "upgrade.poll", "upgrade.post", "upgrade.report", "upgrade.resize", "upgrade.ship", "upgrade.split", "upgrade.tag", "upgrade.upload"]','2027-01-02 14:07:50.597874','2027-01-02 14:07:50.598','[]');
INSERT INTO "trax_host" VALUES('9e35f070a6d44c059d4615284e1234da','node-1','0.2.0',1,'[]','2027-01-02 14:07:50.641640','2027-01-02 14:07:51.190','[]');
INSERT INTO "trax_host" VALUES('24e7be3720b44fa5933452125f14d04b','node-1','0.2.0',8,'["test.fails", "test.fails_until_fixed", "test.reports_back", "test.signs_all_in", "test.signs_in", "test.succeeds", "test.tags", "test.waits", "tests.upgrade.trains_2.add", "tests.upgrade.trains_2.count_attempts", "tests.upgrade.trains_2.refresh", "tests.upgrade.trains_2.sign_in", "trax.prune", "upgrade.archive", "upgrade.charge", "upgrade.charge_with_retries", "upgrade.fan_out", "upgrade.greet", "upgrade.index", "upgrade.issue_pass", "upgrade.payroll", "upgrade.poll", "upgrade.post", "upgrade.report", "upgrade.resize", "upgrade.ship", "upgrade.split", "upgrade.tag", "upgrade.upload"]','2027-01-02 14:07:51.344024','2027-01-02 14:07:51.344','[]');
CREATE TABLE "trax_log_line" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" bigint NOT NULL, "slot" smallint unsigned NOT NULL CHECK ("slot" >= 0), "logged_at" datetime NOT NULL, "level" varchar(20) NOT NULL, "logger" varchar(200) NOT NULL, "message" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_log_line_slot" UNIQUE ("run_id", "slot"));
INSERT INTO "trax_log_line" VALUES(1,1,1,'2027-01-02 14:07:52.221429','INFO','upgrade','Shipping part-1.',25);
INSERT INTO "trax_log_line" VALUES(2,1,1,'2027-01-02 14:07:52.276389','INFO','upgrade','Shipping part-2.',26);
INSERT INTO "trax_log_line" VALUES(3,1,1,'2027-01-02 14:07:52.336930','INFO','upgrade','Shipping shipped.',27);
INSERT INTO "trax_log_line" VALUES(4,1,1,'2027-01-02 14:07:52.385254','INFO','upgrade','Shipping retried.',28);
INSERT INTO "trax_log_line" VALUES(5,1,1,'2027-01-02 14:07:52.437627','INFO','upgrade','Shipping retried.',29);
INSERT INTO "trax_log_line" VALUES(6,1,1,'2027-01-02 14:07:52.489251','INFO','upgrade','Shipping retry-waits.',30);
INSERT INTO "trax_log_line" VALUES(7,1,1,'2027-01-02 14:07:52.553231','INFO','upgrade','Shipping retries-spent.',31);
INSERT INTO "trax_log_line" VALUES(8,1,1,'2027-01-02 14:07:52.619082','INFO','upgrade','Shipping retries-spent.',32);
INSERT INTO "trax_log_line" VALUES(9,1,1,'2027-01-02 14:07:52.659328','INFO','upgrade','Shipping postponed.',33);
INSERT INTO "trax_log_line" VALUES(10,1,1,'2027-01-02 14:07:52.717216','INFO','upgrade','Shipping postponed.',34);
INSERT INTO "trax_log_line" VALUES(11,1,1,'2027-01-02 14:07:52.778538','INFO','upgrade','Shipping postponed-shipped.',35);
INSERT INTO "trax_log_line" VALUES(12,1,1,'2027-01-02 14:07:52.840900','INFO','upgrade','Shipping postponed-shipped.',36);
INSERT INTO "trax_log_line" VALUES(13,1,1,'2027-01-02 14:07:52.893191','INFO','upgrade','Shipping postponed-shipped.',37);
INSERT INTO "trax_log_line" VALUES(14,1,1,'2027-01-02 14:07:52.945193','INFO','upgrade','Shipping postponed-shipped.',38);
INSERT INTO "trax_log_line" VALUES(15,1,1,'2027-01-02 14:07:53.468857','INFO','upgrade','Shipping retry-edited.',39);
INSERT INTO "trax_log_line" VALUES(16,1,1,'2027-01-02 14:07:53.641215','INFO','upgrade','Shipping edit-undone.',40);
INSERT INTO "trax_log_line" VALUES(17,1,1,'2027-01-02 14:07:54.185256','INFO','upgrade','Shipping edited-shipped.',41);
INSERT INTO "trax_log_line" VALUES(18,1,1,'2027-01-02 14:07:54.387681','INFO','upgrade','Shipping edited-shipped.',42);
INSERT INTO "trax_log_line" VALUES(19,1,1,'2027-01-02 14:07:54.437361','INFO','upgrade','Shipping corrected.',43);
INSERT INTO "trax_log_line" VALUES(20,1,1,'2027-01-02 14:07:54.494367','INFO','upgrade','Shipping corrected.',44);
INSERT INTO "trax_log_line" VALUES(21,1,1,'2027-01-02 14:07:54.741468','INFO','upgrade','Shipping corrected-shipped.',45);
INSERT INTO "trax_log_line" VALUES(22,1,1,'2027-01-02 14:07:55.305118','INFO','upgrade','Shipping corrected-shipped.',46);
INSERT INTO "trax_log_line" VALUES(23,1,1,'2027-01-02 14:07:55.475932','INFO','upgrade','Shipping corrected-shipped.',47);
INSERT INTO "trax_log_line" VALUES(24,1,1,'2027-01-02 14:07:55.521114','INFO','upgrade','Shipping correction-undone.',48);
INSERT INTO "trax_log_line" VALUES(25,1,1,'2027-01-02 14:07:55.802606','INFO','upgrade','Shipping requeued-postponed.',49);
INSERT INTO "trax_log_line" VALUES(26,1,1,'2027-01-02 14:07:55.853113','INFO','upgrade','Shipping requeued-postponed.',50);
INSERT INTO "trax_log_line" VALUES(27,1,1,'2027-01-02 14:07:56.177281','INFO','upgrade','Shipping requeued-postponed.',51);
INSERT INTO "trax_log_line" VALUES(28,1,1,'2027-01-02 14:07:56.237157','INFO','upgrade','Shipping requeued-dead.',52);
INSERT INTO "trax_log_line" VALUES(29,1,1,'2027-01-02 14:07:56.425239','INFO','upgrade','Shipping requeued-dead.',53);
INSERT INTO "trax_log_line" VALUES(30,1,1,'2027-01-02 14:07:56.477192','INFO','upgrade','Shipping requeued-twice.',54);
INSERT INTO "trax_log_line" VALUES(31,1,1,'2027-01-02 14:07:57.153138','INFO','upgrade','Shipping requeued-twice.',55);
INSERT INTO "trax_log_line" VALUES(32,1,1,'2027-01-02 14:07:57.181386','INFO','upgrade','Shipping requeue-withdrawn.',56);
INSERT INTO "trax_log_line" VALUES(33,1,1,'2027-01-02 14:07:57.577278','INFO','upgrade','Shipping retry-withdrawn.',57);
INSERT INTO "trax_log_line" VALUES(34,1,1,'2027-01-02 14:07:58.285274','INFO','upgrade','Shipping restored.',58);
INSERT INTO "trax_log_line" VALUES(35,1,1,'2027-01-02 14:07:58.329231','INFO','upgrade','Shipping written-off.',59);
INSERT INTO "trax_log_line" VALUES(36,1,1,'2027-01-02 14:07:58.377231','INFO','upgrade','Shipping written-off.',60);
INSERT INTO "trax_log_line" VALUES(37,1,1,'2027-01-02 14:07:58.656991','INFO','upgrade','Shipping retry-cancelled.',61);
INSERT INTO "trax_log_line" VALUES(38,1,1,'2027-01-02 14:07:59.001335','INFO','upgrade','Shipping run-again.',63);
INSERT INTO "trax_log_line" VALUES(39,1,1,'2027-01-02 14:07:59.161291','INFO','upgrade','Shipping folded-shipped.',64);
INSERT INTO "trax_log_line" VALUES(40,1,1,'2027-01-02 14:07:59.245263','INFO','upgrade','Shipping folded-shipped.',65);
INSERT INTO "trax_log_line" VALUES(41,1,1,'2027-01-02 14:07:59.601347','INFO','upgrade','Shipping folded-shipped.',66);
INSERT INTO "trax_log_line" VALUES(42,1,1,'2027-01-02 14:07:59.704045','INFO','upgrade','Shipping folded.',67);
INSERT INTO "trax_log_line" VALUES(43,1,1,'2027-01-02 14:07:59.805349','INFO','upgrade','Shipping folded.',68);
INSERT INTO "trax_log_line" VALUES(44,1,1,'2027-01-02 14:08:00.245230','INFO','upgrade','Shipping became-retry.',69);
INSERT INTO "trax_log_line" VALUES(45,1,1,'2027-01-02 14:08:00.360513','INFO','upgrade','Shipping deleted.',70);
INSERT INTO "trax_log_line" VALUES(46,1,1,'2027-01-02 14:08:00.431797','INFO','upgrade','Shipping deleted.',71);
INSERT INTO "trax_log_line" VALUES(47,1,1,'2027-01-02 14:08:00.481234','INFO','upgrade','Shipping canary-passed-1.',72);
INSERT INTO "trax_log_line" VALUES(48,1,1,'2027-01-02 14:08:00.513209','INFO','upgrade','Shipping canary-passed-2.',73);
INSERT INTO "trax_log_line" VALUES(49,1,1,'2027-01-02 14:08:00.889383','INFO','upgrade','Shipping canary-passed-1.',74);
INSERT INTO "trax_log_line" VALUES(50,1,1,'2027-01-02 14:08:01.557329','INFO','upgrade','Shipping canary-braked-1.',75);
INSERT INTO "trax_log_line" VALUES(51,1,1,'2027-01-02 14:08:01.617189','INFO','upgrade','Shipping canary-braked-2.',76);
INSERT INTO "trax_log_line" VALUES(52,1,1,'2027-01-02 14:08:01.975532','INFO','upgrade','Shipping canary-braked-1.',77);
CREATE TABLE "trax_manifest" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "input" text NOT NULL, "secrets" text NOT NULL, "priority" smallint NOT NULL, "max_retries" smallint unsigned NOT NULL CHECK ("max_retries" >= 0), "timeout_seconds" integer unsigned NULL CHECK ("timeout_seconds" >= 0), "external_id" varchar(200) NOT NULL, "is_enabled" bool NOT NULL, "replay_decisions_on_retry" bool NOT NULL, "hold_on_dead_letter" bool NOT NULL, "schedule_type" varchar(9) NOT NULL, "cron" varchar(200) NOT NULL, "timezone" varchar(64) NOT NULL, "interval_seconds" integer unsigned NULL CHECK ("interval_seconds" >= 0), "run_at" datetime NULL, "next_run_at" datetime NULL, "last_success_at" datetime NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "fingerprint" varchar(32) NOT NULL, "is_declared" bool NOT NULL, "group_id" bigint NOT NULL REFERENCES "trax_manifest_group" ("id") DEFERRABLE INITIALLY DEFERRED, "fields_set" text DEFAULT '' NOT NULL, "input_problem" text DEFAULT '' NOT NULL, "depends_on_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_manifest_ref" UNIQUE ("external_id"), CONSTRAINT "trax_manifest_not_own_parent" CHECK (NOT ("depends_on_id" = ("id") AND "depends_on_id" IS NOT NULL)), CONSTRAINT "trax_manifest_cron" CHECK ((("schedule_type" = 'CRON' AND NOT ("cron" = '')) OR (NOT ("schedule_type" = 'CRON') AND "cron" = ''))), CONSTRAINT "trax_manifest_interval" CHECK ((("schedule_type" = 'INTERVAL' AND "interval_seconds" IS NOT NULL) OR (NOT ("schedule_type" = 'INTERVAL') AND NOT ("interval_seconds" IS NOT NULL)))), CONSTRAINT "trax_manifest_once" CHECK ((("schedule_type" = 'ONCE' AND "run_at" IS NOT NULL) OR (NOT ("schedule_type" = 'ONCE') AND NOT ("run_at" IS NOT NULL)))), CONSTRAINT "trax_manifest_priority" CHECK ("priority" BETWEEN -100 AND 100));
INSERT INTO "trax_manifest" VALUES(1,'trax.prune','','',0,3,NULL,'trax.prune',1,1,0,'INTERVAL','','UTC',3600,NULL,'2027-01-02 15:07:49.686073',NULL,1,'d08f05cf8777f0c391fa94e3a5f3742f',1,3,'','',NULL);
INSERT INTO "trax_manifest" VALUES(2,'upgrade.greet','"cron"','',0,3,NULL,'declared-cron',1,1,1,'CRON','0 2 1 1 *','Europe/Paris',NULL,NULL,'2028-01-01 01:00:00',NULL,1,'56ffbf33e2511da6a447144ebb706473',1,2,'','',NULL);
INSERT INTO "trax_manifest" VALUES(3,'upgrade.tag','[2, 9, 100]','',5,3,NULL,'declared-interval',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 14:07:49.686073',NULL,1,'632abfaf8d3bd027676126147f1df96e',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(4,'upgrade.greet','"once"','',0,3,NULL,'declared-once',1,1,1,'ONCE','','UTC',NULL,'2090-01-01 09:00:00','2090-01-01 09:00:00',NULL,1,'2f1d469e500b892f1671523a9eefd384',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(5,'upgrade.charge','{"customer": "declared", "token": "**********"}','[[["token"], "token-of-declared"]]',0,0,60,'declared-on-demand',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'eff0033d42c17134b4272e905e9b7f1f',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(6,'upgrade.greet','"disabled"','',0,3,NULL,'declared-disabled',0,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 14:07:49.686073',NULL,2,'da60d25c8b5468e83a0f88af0cc8a083',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(7,'upgrade.greet','"enabled"','',0,3,NULL,'declared-enabled',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 14:07:49.686073',NULL,3,'e4439956462895936cc64fea9b027d7f',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(8,'tests.upgrade.trains_2.sign_in','{"user": "cron", "password": "**********"}','[[["password"], "password-of-cron"]]',0,0,NULL,'declared-task',1,1,1,'ONCE','','UTC',NULL,'2090-01-01 09:00:00','2090-01-01 09:00:00',NULL,1,'99b9b9400fe565f2691feef3d3f997cd',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(9,'upgrade.greet','"dependent"','',0,3,NULL,'declared-dependent',1,1,1,'DEPENDENT','','UTC',NULL,NULL,NULL,NULL,1,'197236b0817eb72e8b3818f1dc9525a9',1,1,'','',5);
INSERT INTO "trax_manifest" VALUES(10,'upgrade.greet','"api-cron"','',0,3,NULL,'api-cron',1,1,1,'CRON','30 6 1 1 *','Asia/Tokyo',NULL,NULL,'2027-12-31 21:30:00',NULL,1,'4a87184039711ed2c462fa47e9e3a266',0,2,'','',NULL);
INSERT INTO "trax_manifest" VALUES(11,'upgrade.greet','"api-interval"','',3,3,NULL,'api-interval',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 14:07:50.432442',NULL,1,'d18fd2d63a479d5486ed4d5c0308a711',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(12,'upgrade.greet','"api-once"','',0,3,NULL,'api-once',1,1,1,'ONCE','','UTC',NULL,'2090-01-01 09:00:00','2090-01-01 09:00:00',NULL,1,'24a2d7694d9dd6c61ba3170f68d9fb2f',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(13,'upgrade.charge','{"customer": "api-on-demand", "token": "**********"}','[[["token"], "token-of-api-on-demand"]]',0,1,60,'api-on-demand',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'8c07c8a169683da8e32916328e43ad7c',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(14,'upgrade.greet','"api-dependent"','',0,3,NULL,'api-dependent',1,1,1,'DEPENDENT','','UTC',NULL,NULL,NULL,NULL,1,'d7edf3f2244ea38defeeb0fcc4e8cba0',0,1,'','',13);
INSERT INTO "trax_manifest" VALUES(15,'upgrade.greet','"triggered"','',0,3,NULL,'triggered',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'e1bc172f0e70d738710ad9d30af3df45',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(16,'upgrade.greet','"disabled"','',0,3,NULL,'disabled',0,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'799ae09d83bba1621184ef6111901bc7',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(17,'upgrade.greet','"edited-by-import"','',0,3,NULL,'edited-by-import',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'d44a45915003920d86864001b8c32f7a',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(18,'upgrade.greet','"half-undone-1"','',0,3,NULL,'half-undone-1',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'70d1fdd074c025bfafce8e7b1660ca47',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(19,'upgrade.greet','"half-undone-2"','',0,3,NULL,'half-undone-2',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'129d9eb697a077b39befaaf5e77e6eeb',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(20,'upgrade.greet','"half-undone-3"','',0,3,NULL,'half-undone-3',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'5e7db738fa1d2939aed39bf917c73ff6',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(21,'upgrade.greet','"half-undone-4"','',0,3,NULL,'half-undone-4',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'fb199ec3234b12537a74287cd61a48ba',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(22,'upgrade.greet','"paced-1"','',0,3,NULL,'paced-1',0,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'e3d8af8aba4aab29aa04b6febcdbfb32',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(23,'upgrade.greet','"paced-2"','',0,3,NULL,'paced-2',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'92a02746402d0f10f3d1a7ae0412c4d8',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(24,'upgrade.greet','"paced-3"','',0,3,NULL,'paced-3',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'a5fffda269eca7d5e0a9729c67be94bd',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(25,'upgrade.greet','"paced-4"','',0,3,NULL,'paced-4',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'abb281c56cdf2e0f0ab2b6dc3ce6254e',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(26,'upgrade.greet','"enabled"','',0,3,NULL,'enabled',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'b222e1a02e89fc1c7bac0fd318ca3d46',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(27,'upgrade.charge','{"customer": "held", "token": "**********"}','[[["token"], "token-of-held"]]',0,0,NULL,'held',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'04211e633c8705f424844efa3b0483ca',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(28,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',0,2,NULL,'brought-forward',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'b437a4a3be8ea0995c0bf229bd73e52a',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(29,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',24,1,NULL,'folded-shipped',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,'2027-01-02 14:07:59.602294',1,'d5bab86f6e2bd7871ba70d543a30f54b',0,1,'{"set": ["name", "token"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(30,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',25,1,NULL,'folded',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'da4ad96aa89d5276b4cdc2053e79e0bd',0,1,'{"set": ["name", "token"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(31,'upgrade.ship','{"name": "became-retry", "weight": 1, "token": "**********"}','[[["token"], "token-of-became-retry"]]',26,1,NULL,'became-retry',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'701d9f1827960d4fdbd47106a56db428',0,1,'{"set": ["name", "token"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(33,'upgrade.report','{"name": "after", "pages": 1, "request": "4d5e6942-2410-43ad-9eee-aa392210354e"}','',8,3,NULL,'changed-by-import',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'dc170d7a12b985b92183abc6ad6b812b',0,1,'{"set": ["name"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(34,'upgrade.report','{"name": "created", "pages": 1, "request": "a823d5d6-f117-452f-ab42-a797168f491d"}','',0,3,NULL,'created-by-import',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'6767099b6e56ce855495f2ee07e3aee8',0,1,'{"set": ["name"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(35,'upgrade.greet','"one"','',0,3,NULL,'imported-1',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'df042f24eba1d7d001173fdbaf621b64',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(36,'upgrade.greet','"two"','',0,3,NULL,'imported-2',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'7b21565b3b2b045dc4b124c8da4fbf51',0,1,'','',NULL);
CREATE TABLE "trax_manifest_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(200) NOT NULL UNIQUE, "is_enabled" bool NOT NULL, "priority" smallint NOT NULL, "max_active_jobs" integer unsigned NULL CHECK ("max_active_jobs" >= 0), CONSTRAINT "trax_group_priority" CHECK ("priority" BETWEEN -100 AND 100));
INSERT INTO "trax_manifest_group" VALUES(1,'default',1,0,NULL);
INSERT INTO "trax_manifest_group" VALUES(2,'nightly',1,4,2);
INSERT INTO "trax_manifest_group" VALUES(3,'trax',1,0,NULL);
CREATE TABLE "trax_node_lock" ("name" varchar(255) NOT NULL PRIMARY KEY);
INSERT INTO "trax_node_lock" VALUES('node-1');
CREATE TABLE "trax_queue_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "input" text NOT NULL, "secrets" text NOT NULL, "max_retries" smallint unsigned NOT NULL CHECK ("max_retries" >= 0), "timeout_seconds" integer unsigned NULL CHECK ("timeout_seconds" >= 0), "external_id" varchar(200) NOT NULL, "fingerprint" varchar(32) NOT NULL, "job_key" varchar(32) NOT NULL, "parent_id" bigint NULL, "replay_of" bigint NULL, "status" varchar(10) NOT NULL, "lane" varchar(340) NOT NULL, "retries_used" smallint unsigned NOT NULL CHECK ("retries_used" >= 0), "by_operator" bool NOT NULL, "ask_afresh" bool NOT NULL, "created_at" datetime NOT NULL, "run_at" datetime NOT NULL, "left_queue_at" datetime NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "operation_id" char(32) NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, "fields_set" text DEFAULT '' NOT NULL, "was_lost" bool DEFAULT 0 NOT NULL, "captured" text DEFAULT '' NOT NULL, "key" varchar(200) NULL, "postponements" smallint DEFAULT 0 NOT NULL, "queue" varchar(100) DEFAULT 'default' NOT NULL, "priority" smallint NOT NULL, "superseded_by" bigint NULL, CONSTRAINT "trax_entry_ref" UNIQUE ("external_id"), CONSTRAINT "trax_entry_left_time" CHECK ((("status" = 'QUEUED' AND "left_queue_at" IS NULL) OR (NOT ("status" = 'QUEUED') AND NOT ("left_queue_at" IS NULL)))));
INSERT INTO "trax_queue_entry" VALUES(1,'upgrade.ship','{"name": "lost", "weight": 1, "token": "**********"}','[[["token"], "token-of-lost"]]',1,NULL,'lost','d371aca24e190564d1326f118b89b36a','01a2d6ba694947309d62b5e5e1000000',NULL,NULL,'DISPATCHED','0:-1:upgrade.ship',0,0,0,'2027-01-02 14:07:50.601375','2027-01-02 14:07:50.601375','2027-01-02 14:07:50.606611',NULL,NULL,'{"set": ["name", "token"]}',1,'',NULL,0,'default',-1,NULL);
INSERT INTO "trax_queue_entry" VALUES(2,'upgrade.ship','{"name": "lost", "weight": 1, "token": "**********"}','[[["token"], "token-of-lost"]]',1,NULL,'01a2d6ba6bad0e7314a590dc9b000000','','01a2d6ba694947309d62b5e5e1000000',NULL,1,'QUEUED','0:-1:upgrade.ship',1,0,0,'2027-01-02 14:07:51.204425','2027-01-02 15:04:45.898271',NULL,NULL,NULL,'{"set": ["name", "token"]}',1,'',NULL,0,'default',-1,NULL);
INSERT INTO "trax_queue_entry" VALUES(3,'upgrade.charge','{"customer": "dead", "token": "**********"}','[[["token"], "token-of-dead"]]',0,NULL,'dead','7e763ff84c8efb2252a0900ad320c185','01a2d6ba6c3d4f57668cabb899000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.357377','2027-01-02 14:07:51.357377','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(4,'upgrade.charge','{"customer": "requeued", "token": "**********"}','[[["token"], "token-of-requeued"]]',0,NULL,'requeued','39271b501fca6a17424f9dfc5be6d858','01a2d6ba6c423b2705ce56f1e4000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.362630','2027-01-02 14:07:51.362630','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(5,'upgrade.charge','{"customer": "acknowledged", "token": "**********"}','[[["token"], "token-of-acknowledged"]]',0,NULL,'acknowledged','a9f453ae397c47951ae80d6bf90ae88c','01a2d6ba6c4d08c488e4139e39000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.373385','2027-01-02 14:07:51.373385','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(6,'upgrade.charge','{"customer": "served", "token": "**********"}','[[["token"], "token-of-served"]]',0,NULL,'served','48e692010cba402c646ae353dacfd980','01a2d6ba6c5155e2e00eb5202a000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.377162','2027-01-02 14:07:51.377162','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(7,'upgrade.charge','{"customer": "retry-done", "token": "**********"}','[[["token"], "token-of-retry-done"]]',0,NULL,'retry-done','92dc4b4c6fd5bfa7c663e9951da31b20','01a2d6ba6c56c10b7f6e690340000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.382692','2027-01-02 14:07:51.382692','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(8,'upgrade.charge','{"customer": "retry-failed", "token": "**********"}','[[["token"], "token-of-retry-failed"]]',0,NULL,'retry-failed','05e5ae5ce1ef018cfbf2c6816273944a','01a2d6ba6c65ecdaa4d0ade781000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.397258','2027-01-02 14:07:51.397258','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(9,'upgrade.charge','{"customer": "planned", "token": "**********"}','[[["token"], "token-of-planned"]]',0,NULL,'planned','61748fcdfcd3041f26a242c02e525597','01a2d6ba6c6911bdf9f7cec5ae000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.401116','2027-01-02 14:07:51.401116','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(10,'upgrade.charge','{"customer": "afresh-1", "token": "**********"}','[[["token"], "token-of-afresh-1"]]',0,NULL,'afresh-1','92ceec501e4e45522163851823801e09','01a2d6ba6c6ade2f77ba6286d9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.402694','2027-01-02 14:07:51.402694','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(11,'upgrade.charge','{"customer": "afresh-2", "token": "**********"}','[[["token"], "token-of-afresh-2"]]',0,NULL,'afresh-2','5e854dd24087fe1a9696fd6476e25f9c','01a2d6ba6c751799f394fa2a5a000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.413127','2027-01-02 14:07:51.413127','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(12,'upgrade.charge','{"customer": "afresh-3", "token": "**********"}','[[["token"], "token-of-afresh-3"]]',0,NULL,'afresh-3','b65dde5d7ab98f611de4ffe1ee84bdca','01a2d6ba6c79df11ceb954c492000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.417015','2027-01-02 14:07:51.417015','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(13,'upgrade.charge','{"customer": "noted-1", "token": "**********"}','[[["token"], "token-of-noted-1"]]',0,NULL,'noted-1','f845c3ce7f786fcd516df4f5534c80b9','01a2d6ba6c7e3ed8351723898c000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.422854','2027-01-02 14:07:51.422854','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(14,'upgrade.charge','{"customer": "noted-2", "token": "**********"}','[[["token"], "token-of-noted-2"]]',0,NULL,'noted-2','fc067f49f39793579e6fc368b9d4fcf6','01a2d6ba6c84b1c582f3a1c81b000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.428330','2027-01-02 14:07:51.428330','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(15,'upgrade.charge','{"customer": "noted-3", "token": "**********"}','[[["token"], "token-of-noted-3"]]',0,NULL,'noted-3','3860f8240430fee8cd0f3d81590fbb61','01a2d6ba6c8d8f063b6c92a24b000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.437044','2027-01-02 14:07:51.437044','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(16,'upgrade.charge','{"customer": "canary-1", "token": "**********"}','[[["token"], "token-of-canary-1"]]',0,NULL,'canary-1','20aa3c78afea557e61ddc61f21a99b46','01a2d6ba6c91a17553554bd478000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.441042','2027-01-02 14:07:51.441042','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(17,'upgrade.charge','{"customer": "canary-2", "token": "**********"}','[[["token"], "token-of-canary-2"]]',0,NULL,'canary-2','7df26162bae299719cee37d734ef7a06','01a2d6ba6c92dfb410b8c23547000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.442987','2027-01-02 14:07:51.442987','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(18,'upgrade.charge_with_retries','{"customer": "retrying", "token": "**********"}','[[["token"], "token-of-retrying"]]',2,NULL,'retrying','7cd9c222bc4eb9c3f6d8b5f91ac810f5','01a2d6ba6c95c99562bf46f3d1000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge_with_retries',0,0,0,'2027-01-02 14:07:51.445017','2027-01-02 14:07:51.445017','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(19,'upgrade.fan_out','','',3,NULL,'parent','20bb0f70c21f6850be5182d90e453cb5','01a2d6ba6c9cbebdcacf2e6b5c000000',NULL,NULL,'DISPATCHED','0:0:upgrade.fan_out',0,0,0,'2027-01-02 14:07:51.452931','2027-01-02 14:07:51.452931','2027-01-02 14:07:51.520896',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(20,'upgrade.charge','{"customer": "held", "token": "**********"}','[[["token"], "token-of-held"]]',0,NULL,'01a2d6ba6cb1ef5061138c1757000000','','01a2d6ba6cb1063d14af1c03a9000000',NULL,NULL,'DISPATCHED','1:0:upgrade.charge',0,1,0,'2027-01-02 14:07:51.473823','2027-01-02 14:07:51.473823','2027-01-02 14:07:51.520896',27,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(21,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',2,NULL,'01a2d6ba6cc5d49e7879604f6d000000','','01a2d6ba6cc591be5067156461000000',NULL,NULL,'DISPATCHED','1:0:upgrade.charge',0,1,0,'2027-01-02 14:07:51.493724','2027-01-02 14:07:51.493724','2027-01-02 14:07:51.520896',28,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(22,'upgrade.greet','"child"','',3,NULL,'child','0ace0c05c03eb761e31b6c1d65201ab6','01a2d6ba6d6e6b29cbdf3f6265000000',18,NULL,'DISPATCHED','0:0:upgrade.greet',0,0,0,'2027-01-02 14:07:51.662303','2027-01-02 14:07:51.662303','2027-01-02 14:07:51.714900',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(23,'upgrade.charge_with_retries','{"customer": "retrying", "token": "**********"}','[[["token"], "token-of-retrying"]]',2,NULL,'01a2d6ba6d8fec8655c38a6962000000','','01a2d6ba6c95c99562bf46f3d1000000',NULL,17,'QUEUED','0:0:upgrade.charge_with_retries',1,0,0,'2027-01-02 14:07:51.694070','2027-01-02 14:59:40.238813',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(24,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',2,NULL,'01a2d6ba6d8f6f774563c354a1000000','','01a2d6ba6cc591be5067156461000000',NULL,NULL,'QUEUED','1:0:upgrade.charge',1,1,1,'2027-01-02 14:07:51.694070','2027-01-02 14:08:07.327444',NULL,28,'887d29f7a1d74c8396a6e418fe9a8b1d','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(25,'upgrade.charge','{"customer": "cancelled", "token": "**********"}','[[["token"], "token-of-cancelled"]]',0,NULL,'cancelled','c665bd743736ad88579c7dc1949d929c','01a2d6ba6dcae18cc5def319bf000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:51.754770','2027-01-02 14:07:51.754770','2027-01-02 14:07:51.758262',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(26,'upgrade.charge_with_retries','{"customer": "orphan", "token": "**********"}','[[["token"], "token-of-orphan"]]',2,NULL,'orphan','3c30e4c4bc353cd03effa7ff2c8d2da1','01a2d6ba6edd2c0024410bac39000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge_with_retries',0,0,0,'2027-01-02 14:07:52.029246','2027-01-02 14:07:52.029246','2027-01-02 14:07:52.040713',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(27,'upgrade.charge','{"customer": "python", "token": "**********"}','[[["token"], "token-of-python"]]',0,NULL,'python-secret','fa1a38ba04690ce81f813f74cfe7b108','01a2d6ba6f06b6e70481f982ae000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:52.070139','2027-01-02 14:07:52.070139',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(28,'upgrade.tag','[2, 9, 100]','',3,NULL,'python-set','fffbfa5b75bb65d8e81aaba9c77be81b','01a2d6ba6f0cf8ccb79e2ae846000000',NULL,NULL,'QUEUED','0:0:upgrade.tag',0,0,0,'2027-01-02 14:07:52.076593','2027-01-02 14:07:52.076593',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(29,'upgrade.report','{"name": "sales", "pages": 1, "request": "b172c5e0-4e47-4cd2-93e5-cf639d3bc018"}','',3,NULL,'python-defaults','05aa074045042a725c36741660aa3402','01a2d6ba6f118e02aafcf720f4000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 14:07:52.081350','2027-01-02 14:07:52.081350',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(30,'upgrade.greet','"later"','',3,NULL,'python-later','80c408815a410b79527549fa5eae797b','01a2d6ba6f1d795bc642b50c0b000000',NULL,NULL,'QUEUED','0:7:upgrade.greet',0,0,0,'2027-01-02 14:07:52.093342','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',7,NULL);
INSERT INTO "trax_queue_entry" VALUES(31,'upgrade.archive','','',3,NULL,'python-no-input','249e3ccb73e6c1fb652d29afa2b90f65','01a2d6ba6f21bd6e9fcb76eb4d000000',NULL,NULL,'QUEUED','0:0:upgrade.archive',0,0,0,'2027-01-02 14:07:52.097005','2027-01-02 14:07:52.097005',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(32,'upgrade.charge','{"customer": "batch-secret", "token": "**********"}','[[["token"], "token-of-batch-secret"]]',0,NULL,'batch-secret','a26d2eac67910ac8fd64012c1053274f','01a2d6ba6f3145f5b6fe9a47a0000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,0,0,'2027-01-02 14:07:52.113948','2027-01-02 14:07:52.113948',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(33,'upgrade.tag','[2, 9, 100]','',3,NULL,'batch-set','ee48645994d8c4723735727084cdf5df','01a2d6ba6f3145f5b6fe9a47a0000001',NULL,NULL,'QUEUED','0:0:upgrade.tag',0,0,0,'2027-01-02 14:07:52.113948','2027-01-02 14:07:52.113948',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(34,'upgrade.report','{"name": "stock", "pages": 1, "request": "967ed005-878b-40f6-996e-3b5239a2a137"}','',3,NULL,'batch-defaults','7dd84c16bb2c3c609956935eb56c9ce0','01a2d6ba6f3145f5b6fe9a47a0000002',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 14:07:52.113948','2027-01-02 14:07:52.113948',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(35,'upgrade.greet','"batch-later"','',3,NULL,'batch-later','479f7c9c89a728b34b6d8e3cb76a387d','01a2d6ba6f3145f5b6fe9a47a0000003',NULL,NULL,'QUEUED','0:7:upgrade.greet',0,0,0,'2027-01-02 14:07:52.113948','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',7,NULL);
INSERT INTO "trax_queue_entry" VALUES(36,'upgrade.payroll','','',3,NULL,'batch-restricted','a978201ef980ecc082379878a2126462','01a2d6ba6f3145f5b6fe9a47a0000004',NULL,NULL,'QUEUED','0:0:upgrade.payroll',0,0,0,'2027-01-02 14:07:52.113948','2027-01-02 14:07:52.113948',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(37,'upgrade.greet','"withdrawn"','',3,NULL,'withdrawn','4784e706d01b25bf5e83de5cb1cc6906','01a2d6ba6f3145f5b6fe9a47a0000005',NULL,NULL,'CANCELLED','0:0:upgrade.greet',0,0,0,'2027-01-02 14:07:52.113948','2027-01-02 14:07:52.113948','2027-01-02 14:08:07.902851',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(38,'upgrade.split','','',1,NULL,'split','7985aeb7b96c8cc80dd87f5eb356e731','01a2d6ba6f3d6548a0021926c0000000',NULL,NULL,'DISPATCHED','0:0:upgrade.split',0,0,0,'2027-01-02 14:07:52.125665','2027-01-02 14:07:52.125665','2027-01-02 14:07:52.138501',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(39,'upgrade.ship','{"name": "part-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-1"]]',1,NULL,'part-1','89d2c002c843f2a51f87f5272d6d0194','01a2d6ba6f5614b7b5884a9fcf000000',24,NULL,'DISPATCHED','0:0:upgrade.ship',0,0,0,'2027-01-02 14:07:52.150461','2027-01-02 14:07:52.150461','2027-01-02 14:07:52.193949',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(40,'upgrade.ship','{"name": "part-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-2"]]',1,NULL,'part-2','734642d727be63e964d271a4a7009d4a','01a2d6ba6f5dc020d0b4433cfc000000',24,NULL,'DISPATCHED','0:0:upgrade.ship',0,0,0,'2027-01-02 14:07:52.157203','2027-01-02 14:07:52.157203','2027-01-02 14:07:52.256559',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(41,'upgrade.ship','{"name": "part-3", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-3"]]',1,NULL,'part-3','8bb1f778d405adaed4aba0febe0e94c1','01a2d6ba6f65d78bb3b32a3c67000000',24,NULL,'QUEUED','0:0:upgrade.ship',0,0,0,'2027-01-02 14:07:52.165165','2027-01-02 14:07:52.165165',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(42,'upgrade.split','','',1,NULL,'01a2d6ba6f6efe4f7c3e7961d9000000','','01a2d6ba6f3d6548a0021926c0000000',NULL,24,'QUEUED','0:0:upgrade.split',1,0,0,'2027-01-02 14:07:52.174093','2027-01-02 15:01:10.524688',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(43,'upgrade.ship','{"name": "part-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-2"]]',1,NULL,'01a2d6ba6fd793e5bfe2be9211000000','','01a2d6ba6f5dc020d0b4433cfc000000',24,26,'QUEUED','0:0:upgrade.ship',1,0,0,'2027-01-02 14:07:52.278792','2027-01-02 15:04:59.192600',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(44,'upgrade.ship','{"name": "shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-shipped"]]',1,NULL,'shipped','13be18bb31fe55fa24ac9b95ea89fc77','01a2d6ba6ff6ce8a424e2cd21f000000',NULL,NULL,'DISPATCHED','0:1:upgrade.ship',0,0,0,'2027-01-02 14:07:52.310064','2027-01-02 14:07:52.310064','2027-01-02 14:07:52.317770',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',1,NULL);
INSERT INTO "trax_queue_entry" VALUES(45,'upgrade.ship','{"name": "retried", "weight": 1, "token": "**********"}','[[["token"], "token-of-retried"]]',1,NULL,'retried','380757381b58e0d6fc3450d442c2bb11','01a2d6ba7024d3ea86680a1b2c000000',NULL,NULL,'DISPATCHED','0:2:upgrade.ship',0,0,0,'2027-01-02 14:07:52.356035','2027-01-02 14:07:52.356035','2027-01-02 14:07:52.366201',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',2,NULL);
INSERT INTO "trax_queue_entry" VALUES(46,'upgrade.ship','{"name": "retried", "weight": 1, "token": "**********"}','[[["token"], "token-of-retried"]]',1,NULL,'01a2d6ba704314f4584c987aa2000000','','01a2d6ba7024d3ea86680a1b2c000000',NULL,28,'DISPATCHED','0:2:upgrade.ship',1,0,0,'2027-01-02 14:07:52.387586','2027-01-02 14:59:18.279682','2027-01-02 14:07:52.421611',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',2,NULL);
INSERT INTO "trax_queue_entry" VALUES(47,'upgrade.ship','{"name": "retry-waits", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-waits"]]',1,NULL,'retry-waits','e1d3e2c03f44fd5faecd553dec3d1e0d','01a2d6ba70873da6c8d4fa7b8a000000',NULL,NULL,'DISPATCHED','0:3:upgrade.ship',0,0,0,'2027-01-02 14:07:52.455818','2027-01-02 14:07:52.455818','2027-01-02 14:07:52.466106',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',3,NULL);
INSERT INTO "trax_queue_entry" VALUES(48,'upgrade.ship','{"name": "retry-waits", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-waits"]]',1,NULL,'01a2d6ba70ac2e7065237258ca000000','','01a2d6ba70873da6c8d4fa7b8a000000',NULL,30,'QUEUED','0:3:upgrade.ship',1,0,0,'2027-01-02 14:07:52.492196','2027-01-02 15:05:39.186941',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',3,NULL);
INSERT INTO "trax_queue_entry" VALUES(49,'upgrade.ship','{"name": "retries-spent", "weight": 1, "token": "**********"}','[[["token"], "token-of-retries-spent"]]',1,NULL,'retries-spent','3682936f60ed4045549e1c51bd8988df','01a2d6ba70c402c2cc741cf452000000',NULL,NULL,'DISPATCHED','0:4:upgrade.ship',0,0,0,'2027-01-02 14:07:52.516620','2027-01-02 14:07:52.516620','2027-01-02 14:07:52.529266',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',4,NULL);
INSERT INTO "trax_queue_entry" VALUES(50,'upgrade.ship','{"name": "retries-spent", "weight": 1, "token": "**********"}','[[["token"], "token-of-retries-spent"]]',1,NULL,'01a2d6ba70ec20331a1afcc644000000','','01a2d6ba70c402c2cc741cf452000000',NULL,31,'DISPATCHED','0:4:upgrade.ship',1,0,0,'2027-01-02 14:07:52.555898','2027-01-02 15:02:46.084052','2027-01-02 14:07:52.590860',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',4,NULL);
INSERT INTO "trax_queue_entry" VALUES(51,'upgrade.ship','{"name": "postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed"]]',1,NULL,'postponed','8d1d54b35d02b696b2a5033c7bc1916f','01a2d6ba713fd57f65c44df8a8000000',NULL,NULL,'DISPATCHED','0:5:upgrade.ship',0,0,0,'2027-01-02 14:07:52.639870','2027-01-02 14:07:52.639870','2027-01-02 14:07:52.646123',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',5,NULL);
INSERT INTO "trax_queue_entry" VALUES(52,'upgrade.ship','{"name": "postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed"]]',1,NULL,'01a2d6ba715ec4a1900308d8ea000000','','01a2d6ba713fd57f65c44df8a8000000',NULL,33,'DISPATCHED','0:5:upgrade.ship',0,0,0,'2027-01-02 14:07:52.669854','2027-01-02 14:37:52.669854','2027-01-02 14:07:52.693697',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,1,'default',5,NULL);
INSERT INTO "trax_queue_entry" VALUES(53,'upgrade.ship','{"name": "postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed"]]',1,NULL,'01a2d6ba7190f51aac8e4760f6000000','','01a2d6ba713fd57f65c44df8a8000000',NULL,34,'QUEUED','0:5:upgrade.ship',0,0,0,'2027-01-02 14:07:52.719711','2027-01-02 14:37:52.719711',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,2,'default',5,NULL);
INSERT INTO "trax_queue_entry" VALUES(54,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'postponed-shipped','1ee986a012116dc979504e41f87ad5db','01a2d6ba71aa72aee0d65194b8000000',NULL,NULL,'DISPATCHED','0:6:upgrade.ship',0,0,0,'2027-01-02 14:07:52.746290','2027-01-02 14:07:52.746290','2027-01-02 14:07:52.756731',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(55,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'01a2d6ba71d286b7112b4fa45c000000','','01a2d6ba71aa72aee0d65194b8000000',NULL,35,'DISPATCHED','0:6:upgrade.ship',0,0,0,'2027-01-02 14:07:52.785688','2027-01-02 14:37:52.785688','2027-01-02 14:07:52.813893',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,1,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(56,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'01a2d6ba720c6e4c3e34c8245b000000','','01a2d6ba71aa72aee0d65194b8000000',NULL,36,'DISPATCHED','0:6:upgrade.ship',1,0,0,'2027-01-02 14:07:52.843657','2027-01-02 15:04:42.008130','2027-01-02 14:07:52.874165',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,1,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(57,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'01a2d6ba723f1b833f96bd1e86000000','','01a2d6ba71aa72aee0d65194b8000000',NULL,37,'DISPATCHED','0:6:upgrade.ship',1,0,0,'2027-01-02 14:07:52.895417','2027-01-02 14:37:52.895417','2027-01-02 14:07:52.925861',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,2,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(58,'upgrade.ship','{"name": "edited", "weight": 5, "token": "**********"}','[[["token"], "token-of-edited"]]',1,NULL,'edited','a5662e9fd04b1245acbd63c793eaa4b1','01a2d6ba727f5b56f81ea64ec1000000',NULL,NULL,'QUEUED','0:7:upgrade.ship',0,0,0,'2027-01-02 14:07:52.959606','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',7,NULL);
INSERT INTO "trax_queue_entry" VALUES(59,'upgrade.ship','{"name": "rescheduled", "weight": 1, "token": "**********"}','[[["token"], "token-of-rescheduled"]]',1,NULL,'rescheduled','6ddc7dc08ce73a98b9f398aac0b4722d','01a2d6ba7377c5e68ca105fc7b000000',NULL,NULL,'QUEUED','0:-5:upgrade.ship',0,0,0,'2027-01-02 14:07:53.207632','2090-01-01 09:00:00',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',-5,NULL);
INSERT INTO "trax_queue_entry" VALUES(60,'upgrade.ship','{"name": "retry-edited", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-edited"]]',1,NULL,'retry-edited','bcf570f479cacf2b806a184ad7936932','01a2d6ba745e60cc3cee603435000000',NULL,NULL,'DISPATCHED','0:9:upgrade.ship',0,0,0,'2027-01-02 14:07:53.438733','2027-01-02 14:07:53.438733','2027-01-02 14:07:53.446799',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',9,NULL);
INSERT INTO "trax_queue_entry" VALUES(61,'upgrade.ship','{"name": "retry-edited", "weight": 5, "token": "**********"}','[[["token"], "token-of-retry-edited"]]',1,NULL,'01a2d6ba747f1ca23782bd8cbe000000','','01a2d6ba745e60cc3cee603435000000',NULL,NULL,'QUEUED','0:9:upgrade.ship',1,0,0,'2027-01-02 14:07:53.471111','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',9,NULL);
INSERT INTO "trax_queue_entry" VALUES(62,'upgrade.ship','{"name": "edit-undone", "weight": 1, "token": "**********"}','[[["token"], "token-of-edit-undone"]]',1,NULL,'edit-undone','6148bcc057471e0afd4b47605caa022b','01a2d6ba750d1cc8e9817c64ab000000',NULL,NULL,'DISPATCHED','0:10:upgrade.ship',0,0,0,'2027-01-02 14:07:53.613649','2027-01-02 14:07:53.613649','2027-01-02 14:07:53.622006',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',10,NULL);
INSERT INTO "trax_queue_entry" VALUES(63,'upgrade.ship','{"name": "edit-undone", "weight": 1, "token": "**********"}','[[["token"], "token-of-edit-undone"]]',1,NULL,'01a2d6ba752c2ea191aa61bc49000000','','01a2d6ba750d1cc8e9817c64ab000000',NULL,40,'QUEUED','0:10:upgrade.ship',1,0,0,'2027-01-02 14:07:53.643919','2027-01-02 15:03:47.847908',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',10,NULL);
INSERT INTO "trax_queue_entry" VALUES(64,'upgrade.ship','{"name": "edited-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-edited-shipped"]]',1,NULL,'edited-shipped','59b224d0a9b05b9c9ab5ac0a1805df22','01a2d6ba77315f524f5da1d7b2000000',NULL,NULL,'DISPATCHED','0:11:upgrade.ship',0,0,0,'2027-01-02 14:07:54.161442','2027-01-02 14:07:54.161442','2027-01-02 14:07:54.169547',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',11,NULL);
INSERT INTO "trax_queue_entry" VALUES(65,'upgrade.ship','{"name": "edited-shipped", "weight": 5, "token": "**********"}','[[["token"], "token-of-edited-shipped"]]',1,NULL,'01a2d6ba774c175d05b9a2f993000000','','01a2d6ba77315f524f5da1d7b2000000',NULL,NULL,'DISPATCHED','0:11:upgrade.ship',1,0,0,'2027-01-02 14:07:54.188033','2027-01-02 14:56:10.846465','2027-01-02 14:07:54.357717',NULL,NULL,'',0,'',NULL,0,'default',11,NULL);
INSERT INTO "trax_queue_entry" VALUES(66,'upgrade.ship','{"name": "corrected", "weight": 1, "token": "**********"}','[[["token"], "token-of-corrected"]]',1,NULL,'corrected','1b625088095d90b450bb9794a95198f9','01a2d6ba7824cefd923b225d82000000',NULL,NULL,'DISPATCHED','0:12:upgrade.ship',0,0,0,'2027-01-02 14:07:54.404910','2027-01-02 14:07:54.404910','2027-01-02 14:07:54.410637',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',12,NULL);
INSERT INTO "trax_queue_entry" VALUES(67,'upgrade.ship','{"name": "corrected", "weight": 1, "token": "**********"}','[[["token"], "token-of-corrected"]]',1,NULL,'01a2d6ba784b8755ffa93be017000000','','01a2d6ba7824cefd923b225d82000000',NULL,43,'DISPATCHED','0:12:upgrade.ship',1,0,0,'2027-01-02 14:07:54.440358','2027-01-02 15:00:55.735734','2027-01-02 14:07:54.471244',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',12,NULL);
INSERT INTO "trax_queue_entry" VALUES(68,'upgrade.ship','{"name": "corrected", "weight": 7, "token": "**********"}','[[["token"], "token-of-corrected"]]',1,NULL,'01a2d6ba791bb57a5719169780000000','','01a2d6ba7824cefd923b225d82000000',NULL,NULL,'QUEUED','0:12:upgrade.ship',0,1,0,'2027-01-02 14:07:54.647368','2027-01-02 14:07:54.647368',NULL,NULL,'c36d9e55e7424aa297d4b700b982b1ce','',0,'',NULL,0,'default',12,NULL);
INSERT INTO "trax_queue_entry" VALUES(69,'upgrade.ship','{"name": "corrected-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-corrected-shipped"]]',1,NULL,'corrected-shipped','6ea91de45a809b1f6efef7da492167bb','01a2d6ba795242caefb8f1aca4000000',NULL,NULL,'DISPATCHED','0:13:upgrade.ship',0,0,0,'2027-01-02 14:07:54.706466','2027-01-02 14:07:54.706466','2027-01-02 14:07:54.714932',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',13,NULL);
INSERT INTO "trax_queue_entry" VALUES(70,'upgrade.ship','{"name": "corrected-shipped", "weight": 7, "token": "**********"}','[[["token"], "token-of-corrected-shipped"]]',1,NULL,'01a2d6ba7b8081abc9896b5f42000000','','01a2d6ba795242caefb8f1aca4000000',NULL,NULL,'DISPATCHED','0:13:upgrade.ship',0,1,0,'2027-01-02 14:07:55.260115','2027-01-02 14:07:55.260115','2027-01-02 14:07:55.286155',NULL,'72d543a5ff584f9990fd531ecce925c8','',0,'',NULL,0,'default',13,NULL);
INSERT INTO "trax_queue_entry" VALUES(71,'upgrade.ship','{"name": "corrected-shipped", "weight": 5, "token": "**********"}','[[["token"], "token-of-corrected-shipped"]]',1,NULL,'01a2d6ba7babc9780d68aa3f61000000','','01a2d6ba795242caefb8f1aca4000000',NULL,NULL,'DISPATCHED','0:13:upgrade.ship',1,0,0,'2027-01-02 14:07:55.307528','2027-01-02 15:03:33.491026','2027-01-02 14:07:55.455718',NULL,'72d543a5ff584f9990fd531ecce925c8','',0,'',NULL,0,'default',13,NULL);
INSERT INTO "trax_queue_entry" VALUES(72,'upgrade.ship','{"name": "correction-undone", "weight": 1, "token": "**********"}','[[["token"], "token-of-correction-undone"]]',1,NULL,'correction-undone','a80aff2648114b8a2298cfaf61d73530','01a2d6ba7c668b9a5b5ef08c9d000000',NULL,NULL,'DISPATCHED','0:14:upgrade.ship',0,0,0,'2027-01-02 14:07:55.494876','2027-01-02 14:07:55.494876','2027-01-02 14:07:55.502106',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',14,NULL);
INSERT INTO "trax_queue_entry" VALUES(73,'upgrade.ship','{"name": "correction-undone", "weight": 7, "token": "**********"}','[[["token"], "token-of-correction-undone"]]',1,NULL,'01a2d6ba7cf63cc9a988468b6e000000','','01a2d6ba7c668b9a5b5ef08c9d000000',NULL,NULL,'CANCELLED','0:14:upgrade.ship',0,1,0,'2027-01-02 14:07:55.637941','2027-01-02 14:07:55.637941','2027-01-02 14:07:55.748468',NULL,'5b39be19a1ac493487c357b991fab4f5','',0,'',NULL,0,'default',14,NULL);
INSERT INTO "trax_queue_entry" VALUES(74,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'requeued-postponed','8791c7e09563308e341c554e52003bbf','01a2d6ba7d7e1f0899bd744d50000000',NULL,NULL,'DISPATCHED','0:15:upgrade.ship',0,0,0,'2027-01-02 14:07:55.774220','2027-01-02 14:07:55.774220','2027-01-02 14:07:55.783414',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(75,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'01a2d6ba7da5d6a690e26a51cc000000','','01a2d6ba7d7e1f0899bd744d50000000',NULL,49,'DISPATCHED','0:15:upgrade.ship',1,0,0,'2027-01-02 14:07:55.813009','2027-01-02 15:04:41.489270','2027-01-02 14:07:55.832639',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(76,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'01a2d6ba7ec8380f856f9ca1bf000000','','01a2d6ba7d7e1f0899bd744d50000000',NULL,50,'DISPATCHED','0:15:upgrade.ship',0,1,0,'2027-01-02 14:07:56.096135','2027-01-02 14:07:56.096135','2027-01-02 14:07:56.146225',NULL,'e7584418e14a4987969c0432fee6a9f0','{"set": ["name", "token"]}',0,'',NULL,0,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(77,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'01a2d6ba7f14d7f7aec810433a000000','','01a2d6ba7d7e1f0899bd744d50000000',NULL,51,'QUEUED','0:15:upgrade.ship',0,1,0,'2027-01-02 14:07:56.179853','2027-01-02 14:37:56.179853',NULL,NULL,'e7584418e14a4987969c0432fee6a9f0','{"set": ["name", "token"]}',0,'',NULL,1,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(78,'upgrade.ship','{"name": "requeued-dead", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-dead"]]',1,NULL,'requeued-dead','a282fdd3e9e43d5632e42bf21ff0ca90','01a2d6ba7f28acec82f4b614be000000',NULL,NULL,'DISPATCHED','0:16:upgrade.ship',0,0,0,'2027-01-02 14:07:56.200554','2027-01-02 14:07:56.200554','2027-01-02 14:07:56.218564',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',16,NULL);
INSERT INTO "trax_queue_entry" VALUES(79,'upgrade.ship','{"name": "requeued-dead", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-dead"]]',1,NULL,'01a2d6ba7fbf1ad903bd4d15d2000000','','01a2d6ba7f28acec82f4b614be000000',NULL,52,'DISPATCHED','0:16:upgrade.ship',0,1,0,'2027-01-02 14:07:56.350594','2027-01-02 14:07:56.350594','2027-01-02 14:07:56.396114',NULL,'9729047d518a4cbda6ad7190f4709fad','{"set": ["name", "token"]}',0,'',NULL,0,'default',16,NULL);
INSERT INTO "trax_queue_entry" VALUES(80,'upgrade.ship','{"name": "requeued-twice", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-twice"]]',1,NULL,'requeued-twice','b412275f27bb0bf58f2f3f1d447b4cd6','01a2d6ba801c85af3faad82f2d000000',NULL,NULL,'DISPATCHED','0:17:upgrade.ship',0,0,0,'2027-01-02 14:07:56.444465','2027-01-02 14:07:56.444465','2027-01-02 14:07:56.458373',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',17,NULL);
INSERT INTO "trax_queue_entry" VALUES(81,'upgrade.ship','{"name": "requeued-twice", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-twice"]]',1,NULL,'01a2d6ba80ba8bf2100cacc894000000','','01a2d6ba801c85af3faad82f2d000000',NULL,54,'CANCELLED','0:17:upgrade.ship',0,1,0,'2027-01-02 14:07:56.601674','2027-01-02 14:07:56.601674','2027-01-02 14:07:56.856017',NULL,'cf7b4ac531b54c8da9797a6423b6adc5','{"set": ["name", "token"]}',0,'',NULL,0,'default',17,NULL);
INSERT INTO "trax_queue_entry" VALUES(82,'upgrade.ship','{"name": "requeued-twice", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-twice"]]',1,NULL,'01a2d6ba82af6a6312459429c6000000','','01a2d6ba801c85af3faad82f2d000000',NULL,54,'DISPATCHED','0:17:upgrade.ship',0,1,0,'2027-01-02 14:07:57.102405','2027-01-02 14:07:57.102405','2027-01-02 14:07:57.130063',NULL,'41454182b79d4d4d8faeee0d1064aa7d','{"set": ["name", "token"]}',0,'',NULL,0,'default',17,NULL);
INSERT INTO "trax_queue_entry" VALUES(83,'upgrade.ship','{"name": "requeue-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeue-withdrawn"]]',1,NULL,'requeue-withdrawn','82088c1c2654ecfb00add61cb55f02bf','01a2d6ba82ee720f8cd2fff61e000000',NULL,NULL,'DISPATCHED','0:18:upgrade.ship',0,0,0,'2027-01-02 14:07:57.166000','2027-01-02 14:07:57.166000','2027-01-02 14:07:57.174132',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',18,NULL);
INSERT INTO "trax_queue_entry" VALUES(84,'upgrade.ship','{"name": "requeue-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeue-withdrawn"]]',1,NULL,'01a2d6ba835b94a9b060a038e3000000','','01a2d6ba82ee720f8cd2fff61e000000',NULL,56,'CANCELLED','0:18:upgrade.ship',0,1,0,'2027-01-02 14:07:57.274475','2027-01-02 14:07:57.274475','2027-01-02 14:07:57.518183',NULL,'d65e09e9b3954db2a3cab80fe2628c01','{"set": ["name", "token"]}',0,'',NULL,0,'default',18,NULL);
INSERT INTO "trax_queue_entry" VALUES(85,'upgrade.ship','{"name": "retry-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-withdrawn"]]',1,NULL,'retry-withdrawn','eb09c3929f5481bb83879289a5698673','01a2d6ba846637948a49dac5cc000000',NULL,NULL,'DISPATCHED','0:19:upgrade.ship',0,0,0,'2027-01-02 14:07:57.542378','2027-01-02 14:07:57.542378','2027-01-02 14:07:57.558491',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',19,NULL);
INSERT INTO "trax_queue_entry" VALUES(86,'upgrade.ship','{"name": "retry-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-withdrawn"]]',1,NULL,'01a2d6ba848c1c5f97b186b2d7000000','','01a2d6ba846637948a49dac5cc000000',NULL,57,'CANCELLED','0:19:upgrade.ship',1,0,0,'2027-01-02 14:07:57.580204','2027-01-02 14:59:38.056859','2027-01-02 14:07:57.826980',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',19,NULL);
INSERT INTO "trax_queue_entry" VALUES(87,'upgrade.ship','{"name": "restored", "weight": 1, "token": "**********"}','[[["token"], "token-of-restored"]]',1,NULL,'restored','81e5f2f2c5fb8704c6793ba27021b48a','01a2d6ba85ac2012ca21752b88000000',NULL,NULL,'DISPATCHED','0:20:upgrade.ship',0,0,0,'2027-01-02 14:07:57.868224','2027-01-02 14:07:57.868224','2027-01-02 14:07:58.255890',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',20,NULL);
INSERT INTO "trax_queue_entry" VALUES(88,'upgrade.ship','{"name": "written-off", "weight": 1, "token": "**********"}','[[["token"], "token-of-written-off"]]',1,NULL,'written-off','22c23036e424e45460db62c91b11cb0c','01a2d6ba8762ec7b91a5c29daa000000',NULL,NULL,'DISPATCHED','0:21:upgrade.ship',0,0,0,'2027-01-02 14:07:58.306792','2027-01-02 14:07:58.306792','2027-01-02 14:07:58.314655',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',21,NULL);
INSERT INTO "trax_queue_entry" VALUES(89,'upgrade.ship','{"name": "written-off", "weight": 1, "token": "**********"}','[[["token"], "token-of-written-off"]]',1,NULL,'01a2d6ba877ca44531793376dd000000','','01a2d6ba8762ec7b91a5c29daa000000',NULL,59,'DISPATCHED','0:21:upgrade.ship',1,0,0,'2027-01-02 14:07:58.332122','2027-01-02 15:04:31.542663','2027-01-02 14:07:58.359946',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',21,NULL);
INSERT INTO "trax_queue_entry" VALUES(90,'upgrade.ship','{"name": "retry-cancelled", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-cancelled"]]',1,NULL,'retry-cancelled','17a59b63e00af3045b4d56b5f5d5b7c3','01a2d6ba889b68dbef6756aeca000000',NULL,NULL,'DISPATCHED','0:22:upgrade.ship',0,0,0,'2027-01-02 14:07:58.619784','2027-01-02 14:07:58.619784','2027-01-02 14:07:58.630586',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',22,NULL);
INSERT INTO "trax_queue_entry" VALUES(91,'upgrade.ship','{"name": "retry-cancelled", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-cancelled"]]',1,NULL,'01a2d6ba88c4977ea3ba614db8000000','','01a2d6ba889b68dbef6756aeca000000',NULL,61,'DISPATCHED','0:22:upgrade.ship',1,0,0,'2027-01-02 14:07:58.660144','2027-01-02 15:01:10.694822','2027-01-02 14:07:58.694707',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',22,NULL);
INSERT INTO "trax_queue_entry" VALUES(92,'upgrade.ship','{"name": "run-again", "weight": 1, "token": "**********"}','[[["token"], "token-of-run-again"]]',1,NULL,'run-again','043dc8d72e535daf57ceedafb5dcc6ab','01a2d6ba89f11f6c82a8dafa36000000',NULL,NULL,'DISPATCHED','0:23:upgrade.ship',0,0,0,'2027-01-02 14:07:58.961545','2027-01-02 14:07:58.961545','2027-01-02 14:07:58.971114',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',23,NULL);
INSERT INTO "trax_queue_entry" VALUES(93,'upgrade.ship','{"name": "run-again", "weight": 1, "token": "**********"}','[[["token"], "token-of-run-again"]]',1,NULL,'01a2d6ba8a4359fe0651e2c269000000','','01a2d6ba89f11f6c82a8dafa36000000',NULL,63,'QUEUED','0:23:upgrade.ship',0,1,0,'2027-01-02 14:07:59.043256','2027-01-02 14:07:59.043256',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',23,NULL);
INSERT INTO "trax_queue_entry" VALUES(94,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',1,NULL,'01a2d6ba8a89601c46973d12dd000000','','01a2d6ba8a8af4d8c2d1eaa285000000',NULL,NULL,'DISPATCHED','1:24:upgrade.ship',0,1,0,'2027-01-02 14:07:59.113937','2027-01-02 14:07:59.113937','2027-01-02 14:07:59.138254',29,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',24,NULL);
INSERT INTO "trax_queue_entry" VALUES(95,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',1,NULL,'01a2d6ba8ae6b74c5c9783209a000000','','01a2d6ba8ae63ccde76b8eb0e4000000',NULL,NULL,'DISPATCHED','1:24:upgrade.ship',0,1,0,'2027-01-02 14:07:59.205973','2027-01-02 14:07:59.205973','2027-01-02 14:07:59.216563',29,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',24,NULL);
INSERT INTO "trax_queue_entry" VALUES(96,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',1,NULL,'01a2d6ba8bb116980c554120be000000','','01a2d6ba8ae63ccde76b8eb0e4000000',NULL,65,'DISPATCHED','1:24:upgrade.ship',0,1,0,'2027-01-02 14:07:59.403974','2027-01-02 14:07:59.403974','2027-01-02 14:07:59.567486',29,'a67e7cb45a894bd084b7f4caff38d6df','{"set": ["name", "token"]}',0,'',NULL,0,'default',24,NULL);
INSERT INTO "trax_queue_entry" VALUES(97,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',1,NULL,'01a2d6ba8cadaa7232ddaeb103000000','','01a2d6ba8cad31a3310b0b06b0000000',NULL,NULL,'DISPATCHED','1:25:upgrade.ship',0,1,0,'2027-01-02 14:07:59.661744','2027-01-02 14:07:59.661744','2027-01-02 14:07:59.675455',30,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',25,NULL);
INSERT INTO "trax_queue_entry" VALUES(98,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',1,NULL,'01a2d6ba8d0804c04cbb14c097000000','','01a2d6ba8d08393fd9321537cf000000',NULL,NULL,'DISPATCHED','1:25:upgrade.ship',0,1,0,'2027-01-02 14:07:59.752082','2027-01-02 14:07:59.752082','2027-01-02 14:07:59.778714',30,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',25,NULL);
INSERT INTO "trax_queue_entry" VALUES(99,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',1,NULL,'01a2d6ba8e55bb6d6f93e54b43000000','','01a2d6ba8d08393fd9321537cf000000',NULL,68,'QUEUED','1:25:upgrade.ship',0,1,0,'2027-01-02 14:08:00.079513','2027-01-02 14:08:00.079513',NULL,30,'e03c61bdf2084dd18b443c9bba65946e','{"set": ["name", "token"]}',0,'',NULL,0,'default',25,NULL);
INSERT INTO "trax_queue_entry" VALUES(100,'upgrade.ship','{"name": "became-retry", "weight": 1, "token": "**********"}','[[["token"], "token-of-became-retry"]]',1,NULL,'01a2d6ba8eb1990f5230c9a957000000','','01a2d6ba8eb1f253e226477dda000000',NULL,NULL,'DISPATCHED','1:26:upgrade.ship',0,1,0,'2027-01-02 14:08:00.177640','2027-01-02 14:08:00.177640','2027-01-02 14:08:00.192457',31,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',26,NULL);
INSERT INTO "trax_queue_entry" VALUES(101,'upgrade.ship','{"name": "became-retry", "weight": 1, "token": "**********"}','[[["token"], "token-of-became-retry"]]',1,NULL,'01a2d6ba8edaf5939ae19f78aa000000','','01a2d6ba8eb1f253e226477dda000000',NULL,69,'QUEUED','1:26:upgrade.ship',1,1,0,'2027-01-02 14:08:00.218930','2027-01-02 14:08:00.218930',NULL,31,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',26,NULL);
INSERT INTO "trax_queue_entry" VALUES(102,'upgrade.ship','{"name": "deleted", "weight": 1, "token": "**********"}','[[["token"], "token-of-deleted"]]',1,NULL,'01a2d6ba8f33697141c9bce997000000','','01a2d6ba8f334cf28aaf3b2fd2000000',NULL,NULL,'DISPATCHED','1:27:upgrade.ship',0,1,0,'2027-01-02 14:08:00.307933','2027-01-02 14:08:00.307933','2027-01-02 14:08:00.333489',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',27,NULL);
INSERT INTO "trax_queue_entry" VALUES(103,'upgrade.ship','{"name": "deleted", "weight": 1, "token": "**********"}','[[["token"], "token-of-deleted"]]',1,NULL,'01a2d6ba8f7320a06d4dbb0c08000000','','01a2d6ba8f334cf28aaf3b2fd2000000',NULL,70,'DISPATCHED','1:27:upgrade.ship',1,0,0,'2027-01-02 14:08:00.371276','2027-01-02 15:06:02.774236','2027-01-02 14:08:00.407947',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',27,NULL);
INSERT INTO "trax_queue_entry" VALUES(104,'upgrade.ship','{"name": "canary-passed-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-1"]]',1,NULL,'canary-passed-1','6d2d728405f133a9cc85ca2bd9406201','01a2d6ba8fcdf3b88b11a1ad21000000',NULL,NULL,'DISPATCHED','0:28:upgrade.ship',0,0,0,'2027-01-02 14:08:00.461109','2027-01-02 14:08:00.461109','2027-01-02 14:08:00.470784',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',28,NULL);
INSERT INTO "trax_queue_entry" VALUES(105,'upgrade.ship','{"name": "canary-passed-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-2"]]',1,NULL,'canary-passed-2','7a8824bed3d8970d1f4c646c7371fdef','01a2d6ba8febbff40cc327815f000000',NULL,NULL,'DISPATCHED','0:29:upgrade.ship',0,0,0,'2027-01-02 14:08:00.491197','2027-01-02 14:08:00.491197','2027-01-02 14:08:00.493872',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',29,NULL);
INSERT INTO "trax_queue_entry" VALUES(106,'upgrade.ship','{"name": "canary-passed-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-1"]]',1,NULL,'01a2d6ba9118c7632ce9776d6e000000','','01a2d6ba8fcdf3b88b11a1ad21000000',NULL,72,'DISPATCHED','0:101:upgrade.ship',0,1,0,'2027-01-02 14:08:00.791535','2027-01-02 14:08:00.791535','2027-01-02 14:08:00.859500',NULL,'6297473f9556415184cb7d5844d071ba','{"set": ["name", "token"]}',0,'',NULL,0,'default',28,NULL);
INSERT INTO "trax_queue_entry" VALUES(107,'upgrade.ship','{"name": "canary-passed-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-2"]]',1,NULL,'01a2d6ba93b1b2d94d1400d5a0000000','','01a2d6ba8febbff40cc327815f000000',NULL,73,'QUEUED','0:29:upgrade.ship',0,1,0,'2027-01-02 14:08:01.448384','2027-01-02 14:08:01.448384',NULL,NULL,'6297473f9556415184cb7d5844d071ba','{"set": ["name", "token"]}',0,'',NULL,0,'default',29,NULL);
INSERT INTO "trax_queue_entry" VALUES(108,'upgrade.ship','{"name": "canary-braked-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-braked-1"]]',1,NULL,'canary-braked-1','2e0a844c2d671eedfa78b8e8c85dfe40','01a2d6ba93de491054ae7986af000000',NULL,NULL,'DISPATCHED','0:30:upgrade.ship',0,0,0,'2027-01-02 14:08:01.502507','2027-01-02 14:08:01.502507','2027-01-02 14:08:01.533093',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',30,NULL);
INSERT INTO "trax_queue_entry" VALUES(109,'upgrade.ship','{"name": "canary-braked-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-braked-2"]]',1,NULL,'canary-braked-2','a0d6f459fe6329d35b1441d9c13688d0','01a2d6ba942cd3a1f44f873b03000000',NULL,NULL,'DISPATCHED','0:31:upgrade.ship',0,0,0,'2027-01-02 14:08:01.580677','2027-01-02 14:08:01.580677','2027-01-02 14:08:01.599076',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',31,NULL);
INSERT INTO "trax_queue_entry" VALUES(110,'upgrade.ship','{"name": "canary-braked-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-braked-1"]]',1,NULL,'01a2d6ba9559d3c2a6cb253aed000000','','01a2d6ba93de491054ae7986af000000',NULL,75,'DISPATCHED','0:101:upgrade.ship',0,1,0,'2027-01-02 14:08:01.878111','2027-01-02 14:08:01.878111','2027-01-02 14:08:01.951169',NULL,'f63d9da8e78c4d7baaec5025af144907','{"set": ["name", "token"]}',0,'',NULL,0,'default',30,NULL);
INSERT INTO "trax_queue_entry" VALUES(111,'upgrade.ship','{"name": "half-edited-1", "weight": 5, "token": "**********"}','[[["token"], "token-of-half-edited-1"]]',1,NULL,'half-edited-1','5abbbcd57a6b9263f5151503808e552f','01a2d6ba98045d4be445145cca000000',NULL,NULL,'QUEUED','0:32:upgrade.ship',0,0,0,'2027-01-02 14:08:02.564094','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',32,NULL);
INSERT INTO "trax_queue_entry" VALUES(112,'upgrade.ship','{"name": "half-edited-2", "weight": 5, "token": "**********"}','[[["token"], "token-of-half-edited-2"]]',1,NULL,'half-edited-2','fb2654e0fd4b9b9a2538e6a0735641de','01a2d6ba98155630163c2ac3c4000000',NULL,NULL,'QUEUED','0:33:upgrade.ship',0,0,0,'2027-01-02 14:08:02.581466','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',33,NULL);
INSERT INTO "trax_queue_entry" VALUES(113,'upgrade.ship','{"name": "half-edited-3", "weight": 1, "token": "**********"}','[[["token"], "token-of-half-edited-3"]]',1,NULL,'half-edited-3','c46439d1e2cc339b07faa89011162df8','01a2d6ba981ddc43a93a928902000000',NULL,NULL,'QUEUED','0:34:upgrade.ship',0,0,0,'2027-01-02 14:08:02.589374','2027-01-02 14:08:02.589374',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',34,NULL);
INSERT INTO "trax_queue_entry" VALUES(114,'upgrade.ship','{"name": "edit-plan", "weight": 1, "token": "**********"}','[[["token"], "token-of-edit-plan"]]',1,NULL,'edit-plan','d1c7b4a2b2cf8745fccefaa3d2609c51','01a2d6ba991b7c70a771b0411e000000',NULL,NULL,'QUEUED','0:35:upgrade.ship',0,0,0,'2027-01-02 14:08:02.843993','2027-01-02 14:08:02.843993',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',35,NULL);
INSERT INTO "trax_queue_entry" VALUES(115,'upgrade.index','"a1"','',3,NULL,'superseded','ff8dbfac55c8f726547ac17af90fef49','01a2d6ba998796014147bfafd5000000',NULL,NULL,'DISPATCHED','0:0:upgrade.index',0,0,0,'2027-01-02 14:08:02.951132','2027-01-02 14:18:02.951132','2027-01-02 14:08:02.969706',NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(116,'upgrade.index','"a1"','',3,NULL,'01a2d6ba99a3b68bd113cc0e76000000','','01a2d6ba998796014147bfafd5000000',NULL,78,'CANCELLED','0:0:upgrade.index',1,0,0,'2027-01-02 14:08:02.979282','2027-01-02 15:06:04.118744','2027-01-02 14:08:03.028257',NULL,NULL,'',0,'','a',0,'default',0,117);
INSERT INTO "trax_queue_entry" VALUES(117,'upgrade.index','"a2"','',3,NULL,'superseding','a9adaa15a0e826b59886efb669c37709','01a2d6ba99b5f6ce14e07867f9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.index',0,0,0,'2027-01-02 14:08:02.997397','2027-01-02 14:18:02.997397','2027-01-02 14:08:03.010049',NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(118,'upgrade.index','"b1"','',3,NULL,'to-be-superseded','c4c43134db01c2130b07dc687e4aef6b','01a2d6ba99e4d2d573a3e5fb96000000',NULL,NULL,'DISPATCHED','0:0:upgrade.index',0,0,0,'2027-01-02 14:08:03.044133','2027-01-02 14:18:03.044133','2027-01-02 14:08:03.069837',NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(119,'upgrade.index','"b1"','',3,NULL,'01a2d6ba9a0c2b274dea4419de000000','','01a2d6ba99e4d2d573a3e5fb96000000',NULL,80,'QUEUED','0:0:upgrade.index',1,0,0,'2027-01-02 14:08:03.083931','2027-01-02 15:00:20.459555',NULL,NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(120,'upgrade.index','"b2"','',3,NULL,'to-supersede','80ad219c1b879d78da4bf36f7c795bb5','01a2d6ba9a199630d71ec6e67e000000',NULL,NULL,'QUEUED','0:0:upgrade.index',0,0,0,'2027-01-02 14:08:03.097303','2027-01-02 14:18:03.097303',NULL,NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(121,'upgrade.index','"c2"','',3,NULL,'01a2d6ba9a218363817dd777aa000000','','01a2d6ba9a22979af77784068c000000',NULL,NULL,'QUEUED','0:0:upgrade.index',0,0,0,'2027-01-02 14:08:03.106773','2027-01-02 14:18:03.106773',NULL,NULL,NULL,'',0,'','c',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(122,'upgrade.post','"a1"','',3,NULL,'a1','bf95048e4b98f33aed7a1bb9924184ef','01a2d6ba9a2d2073c0c0239ca0000000',NULL,NULL,'DISPATCHED','0:0:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396','2027-01-02 14:08:03.127983',NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(123,'upgrade.post','"a2"','',3,NULL,'a2','378bee34fab2a6002ffe280aca9119ac','01a2d6ba9a2d2073c0c0239ca0000001',NULL,NULL,'QUEUED','0:0 default parked:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396',NULL,NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(124,'upgrade.post','"a3"','',3,NULL,'a3','ff13d57d74e4cf818800ef54a18c9516','01a2d6ba9a2d2073c0c0239ca0000002',NULL,NULL,'QUEUED','0:0 default parked:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396',NULL,NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(125,'upgrade.post','"b1"','',3,NULL,'b1','8f6b740491540a96d3fb7d26167484ab','01a2d6ba9a2d2073c0c0239ca0000003',NULL,NULL,'DISPATCHED','0:0:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396','2027-01-02 14:08:03.127983',NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(126,'upgrade.post','"b2"','',3,NULL,'b2','ee83933a1137b157f6d683ff0a6f915f','01a2d6ba9a2d2073c0c0239ca0000004',NULL,NULL,'QUEUED','0:0 default parked:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396',NULL,NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(127,'upgrade.post','"c1"','',3,NULL,'c1','295176840fed433543b1d30946879186','01a2d6ba9a2d2073c0c0239ca0000005',NULL,NULL,'DISPATCHED','0:0:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396','2027-01-02 14:08:03.127983',NULL,NULL,'',0,'','c',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(128,'upgrade.post','"d1"','',3,NULL,'d1','f8084a47f62f86901f9e2200c8d96b33','01a2d6ba9a2d2073c0c0239ca0000006',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396',NULL,NULL,NULL,'',0,'','d',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(129,'upgrade.post','"e1"','',3,NULL,'e1','570dfadc0ecc6824506f12b347e33714','01a2d6ba9a2d2073c0c0239ca0000007',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396',NULL,NULL,NULL,'',0,'','e',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(130,'upgrade.post','"d2"','',3,NULL,'d2','447a87f50b7b7f079195269a6a9e32b9','01a2d6ba9a2d2073c0c0239ca0000008',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396',NULL,NULL,NULL,'',0,'','d',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(131,'upgrade.post','"f1"','',3,NULL,'f1','242f27763cd5cbe449aa1a8506343b24','01a2d6ba9a2d2073c0c0239ca0000009',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 14:08:03.117396','2027-01-02 14:08:03.117396',NULL,NULL,NULL,'',0,'','f',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(132,'upgrade.poll','','',3,NULL,'poll-1','386685d013832a31c1160a18ffec9b5d','01a2d6ba9a89e27c55d8ff1aa9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.poll',0,0,0,'2027-01-02 14:08:03.209056','2027-01-02 14:08:03.209056','2027-01-02 14:08:03.215332',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(133,'upgrade.poll','','',3,NULL,'poll-2','386685d013832a31c1160a18ffec9b5d','01a2d6ba9a89e27c55d8ff1aa9000001',NULL,NULL,'QUEUED','0:0:upgrade.poll',0,0,0,'2027-01-02 14:08:03.209056','2027-01-02 14:08:03.209056',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(134,'upgrade.resize','','',3,NULL,'resize-1','ec917485b42d790168371d45ac14ec40','01a2d6ba9a9d9fba065a2d1e3f000000',NULL,NULL,'DISPATCHED','0:0 images:upgrade.resize',0,0,0,'2027-01-02 14:08:03.229071','2027-01-02 14:08:03.229071','2027-01-02 14:08:03.243653',NULL,NULL,'',0,'',NULL,0,'images',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(135,'upgrade.resize','','',3,NULL,'resize-2','ec917485b42d790168371d45ac14ec40','01a2d6ba9a9d9fba065a2d1e3f000001',NULL,NULL,'QUEUED','0:0 images:upgrade.resize',0,0,0,'2027-01-02 14:08:03.229071','2027-01-02 14:08:03.229071',NULL,NULL,NULL,'',0,'',NULL,0,'images',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(136,'upgrade.resize','','',3,NULL,'resize-3','147fe515b8778ca293d29d12468b67d7','01a2d6ba9abae323d8aeb45928000000',NULL,NULL,'QUEUED','0:0 overnight:upgrade.resize',0,0,0,'2027-01-02 14:08:03.258672','2027-01-02 14:08:03.258672',NULL,NULL,NULL,'',0,'',NULL,0,'overnight',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(137,'upgrade.upload','','',0,NULL,'upload-503','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9abd70dad6215804f3000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.261050','2027-01-02 14:08:03.261050','2027-01-02 14:08:03.266539',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(138,'upgrade.upload','','',0,NULL,'upload-401','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9adcc7296161f981ff000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.292082','2027-01-02 14:08:03.292082','2027-01-02 14:08:03.298449',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(139,'upgrade.upload','','',0,NULL,'session-1','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9af97e4c7c6888ad11000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.321087','2027-01-02 14:08:03.321087','2027-01-02 14:08:03.330655',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(140,'upgrade.upload','','',0,NULL,'session-2','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9b18ca1cd3ad37d120000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.352661','2027-01-02 14:08:03.352661','2027-01-02 14:08:03.358715',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(141,'upgrade.upload','','',0,NULL,'session-resolved','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9b35c24d569703fbde000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.381150','2027-01-02 14:08:03.381150','2027-01-02 14:08:03.391079',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(142,'upgrade.upload','','',0,NULL,'upload-resolved','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9b58eef735045ff0c2000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.416197','2027-01-02 14:08:03.416197','2027-01-02 14:08:03.426984',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(143,'upgrade.upload','','',0,NULL,'carrier-1','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9b80589e03a7d467b9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.456687','2027-01-02 14:08:03.456687','2027-01-02 14:08:03.462617',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(144,'upgrade.upload','','',0,NULL,'carrier-2','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9b9d563c617af584b9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.485143','2027-01-02 14:08:03.485143','2027-01-02 14:08:03.495011',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(145,'upgrade.upload','','',0,NULL,'carrier-resolved','89626466cdb4f660dd7374f8ff90676b','01a2d6ba9bb90b582a6f9050d9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 14:08:03.513279','2027-01-02 14:08:03.513279','2027-01-02 14:08:03.518930',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(146,'tests.upgrade.trains_2.add','{"a": 2, "b": 3}','',0,NULL,'f7e211361c028ac8c131f4e4f7dfc9e9','','01a2d6ba9c5351c7bec7d082cf000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 14:08:03.667657','2027-01-02 14:08:03.667657','2027-01-02 14:08:03.676192',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(147,'tests.upgrade.trains_2.add','{"a": 4}','',0,NULL,'43998ca21b4a89555a66d877aae55be8','','01a2d6ba9c66b27ead9e841944000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 14:08:03.686408','2027-01-02 14:08:03.686408','2027-01-02 14:08:03.694695',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(148,'tests.upgrade.trains_2.add','{"a": 5}','',0,NULL,'9e7b713d5aed0be7bc100afbd3b7f662','','01a2d6ba9c914529a74c70ce8b000000',NULL,NULL,'CANCELLED','0:0:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 14:08:03.729974','2027-01-02 14:08:03.729974','2027-01-02 14:08:03.747415',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(149,'tests.upgrade.trains_2.add','{"a": 6, "b": 7}','',0,NULL,'83e0fcccf47167411f78c9de545e4390','','01a2d6ba9caac12b6d57f8a24d000000',NULL,NULL,'QUEUED','0:10 mail:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 14:08:03.754993','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'{"trax.tasks": {"positional": 2, "backend": "default"}}',NULL,0,'mail',10,NULL);
INSERT INTO "trax_queue_entry" VALUES(150,'tests.upgrade.trains_2.count_attempts','{"label": "retried"}','',1,NULL,'3dccdb3ea3896d36d6864d809552a511','','01a2d6ba9cb1a0d56a52141531000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.count_attempts',0,0,0,'2027-01-02 14:08:03.761784','2027-01-02 14:08:03.761784','2027-01-02 14:08:03.766333',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(151,'tests.upgrade.trains_2.count_attempts','{"label": "retried"}','',1,NULL,'01a2d6ba9cc63fc401fb7d4d4d000000','','01a2d6ba9cb1a0d56a52141531000000',NULL,97,'DISPATCHED','0:0:tests.upgrade.trains_2.count_attempts',1,0,0,'2027-01-02 14:08:03.782399','2027-01-02 15:05:26.751995','2027-01-02 14:08:03.797630',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(152,'tests.upgrade.trains_2.count_attempts','{"label": "retry-waits"}','',1,NULL,'42495b949239aefb69011477d3f54227','','01a2d6ba9ce83f8d276abe6d91000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.count_attempts',0,0,0,'2027-01-02 14:08:03.816935','2027-01-02 14:08:03.816935','2027-01-02 14:08:03.830885',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(153,'tests.upgrade.trains_2.count_attempts','{"label": "retry-waits"}','',1,NULL,'01a2d6ba9d098869cb0642de31000000','','01a2d6ba9ce83f8d276abe6d91000000',NULL,99,'QUEUED','0:0:tests.upgrade.trains_2.count_attempts',1,0,0,'2027-01-02 14:08:03.848858','2027-01-02 14:56:48.143494',NULL,NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(154,'tests.upgrade.trains_2.sign_in','{"user": "ada", "password": "**********"}','[[["password"], "password-of-ada"]]',0,NULL,'8889d6aaa874791f158e5d05cb10bd7f','','01a2d6ba9d124d978e7f072033000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.sign_in',0,0,0,'2027-01-02 14:08:03.858382','2027-01-02 14:08:03.858382','2027-01-02 14:08:03.871104',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(155,'tests.upgrade.trains_2.sign_in','{"user": "bob", "password": "**********"}','[[["password"], "password-of-bob"]]',0,NULL,'431a0afede7b394af624bd136db19cce','','01a2d6ba9d36ecf2cac849c8a1000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.sign_in',0,0,0,'2027-01-02 14:08:03.894160','2027-01-02 14:08:03.894160','2027-01-02 14:08:03.902877',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(156,'tests.upgrade.trains_2.sign_in','{"user": "eve", "password": "**********"}','[[["password"], "password-of-eve"]]',0,NULL,'259ec1a7edefef76b84525e1533f457d','','01a2d6ba9d5de0ea1e21c1a6e8000000',NULL,NULL,'QUEUED','0:0:tests.upgrade.trains_2.sign_in',0,0,0,'2027-01-02 14:08:03.933648','2027-01-02 14:08:03.933648',NULL,NULL,NULL,'',0,'{"trax.tasks": {"positional": 2, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(157,'tests.upgrade.trains_2.refresh','{"user": "ada"}','',0,NULL,'5f39d21e5daa5af13c69ab40098caef8','','01a2d6ba9d66c9ba0b350b5234000000',NULL,NULL,'DISPATCHED','0:0 mail:tests.upgrade.trains_2.refresh',0,0,0,'2027-01-02 14:08:03.942268','2027-01-02 14:08:03.942268','2027-01-02 14:08:03.946634',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'mail',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(158,'upgrade.issue_pass','','',3,NULL,'pass','2bf135a73c9550e07e80f6b0e42ec1e3','01a2d6ba9d8aa19ab75d39bea8000000',NULL,NULL,'DISPATCHED','0:0:upgrade.issue_pass',0,0,0,'2027-01-02 14:08:03.978267','2027-01-02 14:08:03.978267','2027-01-02 14:08:03.990924',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(159,'upgrade.report','{"name": "one", "pages": 1, "request": "1281920f-c937-4955-859f-92033cc9526e"}','',3,NULL,'imported-1','76bb2ce5bcca2f274d5a0d43b4e91fef','01a2d6baa20282728af438a045000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:05.122851','2090-01-01 09:00:00',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(160,'upgrade.report','{"name": "two", "pages": 1, "request": "3eb36602-6da2-4c70-a413-0f8ae6b270fb"}','',3,NULL,'imported-2','dc6cfcd574bab2240eee60dedad97715','01a2d6baa20282728af438a045000001',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:05.122851','2090-01-01 09:00:00',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(161,'upgrade.report','{"name": "three", "pages": 1, "request": "fd6ea13f-b5e1-46fb-9996-963b82d034ec"}','',3,NULL,'imported-3','b74975b50ee11a67b3d53ea9458be5c9','01a2d6baa223fe597557abf8b3000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:05.155512','2090-01-01 09:00:00',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(162,'upgrade.report','{"name": "one", "pages": 1, "request": "c782ad86-df87-4f93-9f05-3679bbf7f4be"}','',3,NULL,'01a2d6baa31eb2e8d5d35a5504000000','','01a2d6baa31eb2e8d5d35a5504000000',NULL,NULL,'CANCELLED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:05.406023','2027-01-02 14:08:05.406023','2027-01-02 14:08:05.736244',NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(163,'upgrade.report','{"name": "two", "pages": 1, "request": "561d42f9-2560-425f-802a-bb5212ce748d"}','',3,NULL,'01a2d6baa31eb2e8d5d35a5504000001','','01a2d6baa31eb2e8d5d35a5504000001',NULL,NULL,'CANCELLED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:05.406023','2027-01-02 14:08:05.406023','2027-01-02 14:08:05.596918',NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(164,'upgrade.report','{"name": "three", "pages": 1, "request": "6f919703-75f1-493c-99cc-bf2d346d8fe9"}','',3,NULL,'01a2d6baa33cc10f0f9171a7db000000','','01a2d6baa33cc10f0f9171a7db000000',NULL,NULL,'CANCELLED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:05.436003','2027-01-02 14:08:05.436003','2027-01-02 14:08:05.596918',NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(165,'upgrade.charge','{"customer": "served", "token": "**********"}','[[["token"], "token-of-served"]]',0,NULL,'01a2d6baa4e59a146e8aad1874000000','','01a2d6ba6c5155e2e00eb5202a000000',NULL,5,'CANCELLED','0:0:upgrade.charge',0,1,0,'2027-01-02 14:08:05.856443','2027-01-02 14:08:05.856443','2027-01-02 14:08:07.902851',NULL,'d3e2bcf6d77a4d7fa780025ecea95eba','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(166,'upgrade.charge','{"customer": "retry-done", "token": "**********"}','[[["token"], "token-of-retry-done"]]',0,NULL,'01a2d6baa679a1e8015e98c7f0000000','','01a2d6ba6c56c10b7f6e690340000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2027-01-02 14:08:06.256656','2027-01-02 14:08:06.256656',NULL,NULL,'3fce72379f3c4a90b013479273817ff4','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(167,'upgrade.charge','{"customer": "requeued", "token": "**********"}','[[["token"], "token-of-requeued"]]',0,NULL,'01a2d6baa8240dd6f16c5f55ff000000','','01a2d6ba6c423b2705ce56f1e4000000',NULL,3,'QUEUED','0:0:upgrade.charge',0,1,0,'2027-01-02 14:08:06.691999','2027-01-02 14:08:06.691999',NULL,NULL,'228b703c30bc448783553b685bad7256','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(168,'upgrade.greet','"triggered"','',3,NULL,'01a2d6baaa091b8d67679be51c000000','','01a2d6baaa09a7540af4fa2b60000000',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2027-01-02 14:08:07.177898','2027-01-02 14:08:07.177898',NULL,15,'2f749a7f8a594309a23fbf6c524ce184','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(169,'upgrade.greet','"Viewers"','',3,NULL,'01a2d6baad2774d31911102347000000','','01a2d6baad273eb42890258287000000',NULL,NULL,'QUEUED','0:0:upgrade.greet',0,1,0,'2027-01-02 14:08:07.975470','2027-01-02 14:08:07.975470',NULL,NULL,'aa2fd0f4ffbc42e0a4c81600a9cbaf46','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(170,'upgrade.greet','"Payroll"','',3,NULL,'01a2d6baad28342be263c7e16f000000','','01a2d6baad284f076dfcc7e528000000',NULL,NULL,'QUEUED','0:0:upgrade.greet',0,1,0,'2027-01-02 14:08:07.976276','2027-01-02 14:08:07.976276',NULL,NULL,'aa2fd0f4ffbc42e0a4c81600a9cbaf46','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(171,'upgrade.greet','"half-undone-1"','',3,NULL,'01a2d6baadb6bbbe3dfb3f3d8b000000','','01a2d6baadb6d1e0f1ba1b64b3000000',NULL,NULL,'CANCELLED','1:0:upgrade.greet',0,1,0,'2027-01-02 14:08:08.118758','2027-01-02 14:08:08.118758','2027-01-02 14:08:09.123489',18,'a5660a80955b4c6bb082fcdfccfe2328','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(172,'upgrade.greet','"half-undone-2"','',3,NULL,'01a2d6baadb620f51cac78812d000000','','01a2d6baadb6c1b22b70d3f225000000',NULL,NULL,'CANCELLED','1:0:upgrade.greet',0,1,0,'2027-01-02 14:08:08.118758','2027-01-02 14:08:08.118758','2027-01-02 14:08:09.123489',19,'a5660a80955b4c6bb082fcdfccfe2328','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(173,'upgrade.greet','"half-undone-3"','',3,NULL,'01a2d6baae4670c298b65236aa000000','','01a2d6baae46a27f0b689ea01f000000',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2027-01-02 14:08:08.262542','2027-01-02 14:08:08.262542',NULL,20,'a5660a80955b4c6bb082fcdfccfe2328','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(174,'upgrade.greet','"half-undone-4"','',3,NULL,'01a2d6baae46548ca11965753a000000','','01a2d6baae463ef6d72f48b5db000000',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2027-01-02 14:08:08.262542','2027-01-02 14:08:08.262542',NULL,21,'a5660a80955b4c6bb082fcdfccfe2328','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(175,'upgrade.charge','{"customer": "afresh-1", "token": "**********"}','[[["token"], "token-of-afresh-1"]]',0,NULL,'01a2d6bab03ffd07c0425054a5000000','','01a2d6ba6c6ade2f77ba6286d9000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2027-01-02 14:08:08.766372','2027-01-02 14:08:08.766372',NULL,NULL,'db5b6f15a0454584b0c27dd1a67730dd','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(176,'upgrade.charge','{"customer": "afresh-2", "token": "**********"}','[[["token"], "token-of-afresh-2"]]',0,NULL,'01a2d6bab03f2c60a39a5e1942000000','','01a2d6ba6c751799f394fa2a5a000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2027-01-02 14:08:08.766372','2027-01-02 14:08:08.766372',NULL,NULL,'db5b6f15a0454584b0c27dd1a67730dd','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(177,'upgrade.charge','{"customer": "canary-1", "token": "**********"}','[[["token"], "token-of-canary-1"]]',0,NULL,'01a2d6bab2f145b9fcafa9b578000000','','01a2d6ba6c91a17553554bd478000000',NULL,15,'QUEUED','0:101:upgrade.charge',0,1,0,'2027-01-02 14:08:09.452679','2027-01-02 14:08:09.452679',NULL,NULL,'6c6d1105d73a49cb8a6fcc94314e5416','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(178,'upgrade.report','{"name": "one", "pages": 1, "request": "1d5c1010-0935-4aa7-ac4d-4657d49188bd"}','',3,NULL,'file-1','b15423a5c6022c9de8b4a13be0b3e712','01a2d6bab40ac79d1e7e0775ca000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:09.738306','2027-01-02 14:08:09.738306',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(179,'upgrade.report','{"name": "two", "pages": 1, "request": "a39ded65-82cc-4830-86df-00d7cca97432"}','',3,NULL,'file-2','fee817f31f25128f68a1b92e3ffd2e71','01a2d6bab40ac79d1e7e0775ca000001',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 14:08:09.738306','2027-01-02 14:08:09.738306',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
CREATE TABLE "trax_quota_usage" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "window_start" datetime NOT NULL, "in_window" bigint unsigned NOT NULL CHECK ("in_window" >= 0), "total" bigint unsigned NOT NULL CHECK ("total" >= 0), "statuses" text NOT NULL CHECK ((JSON_VALID("statuses") OR "statuses" IS NULL)), "username" text NULL, "user_id" integer NULL UNIQUE REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trax_quota_usage" VALUES(1,'2027-01-02 14:07:50.431666',43,43,'{"201": 30, "200": 1}','operator',1);
CREATE TABLE "trax_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "parent_id" bigint NULL, "host_name" varchar(255) NOT NULL, "state" varchar(11) NOT NULL, "cancel_requested" bool NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "output" text NOT NULL, "failure_class" varchar(12) NOT NULL, "failure_exception" varchar(200) NOT NULL, "failure_junction" varchar(200) NOT NULL, "failure_reason" text NOT NULL, "stack_trace" text NOT NULL, "entry_id" bigint NOT NULL UNIQUE REFERENCES "trax_queue_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "host_id" char(32) NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "key" varchar(200) NULL, "progress_done" bigint NULL, "progress_total" bigint NULL, CONSTRAINT "trax_run_end_time" CHECK ((("state" IN ('PENDING', 'IN_PROGRESS') AND "ended_at" IS NULL) OR (NOT ("state" IN ('PENDING', 'IN_PROGRESS')) AND NOT ("ended_at" IS NULL)))));
INSERT INTO "trax_run" VALUES(1,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:50.606611','2027-01-02 14:07:51.203426','','TRANSIENT','HostLost','choose','Its host stopped sending heartbeats.','',1,'f95904f690f84c2390d551135d905b86',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(2,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.543495','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',3,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(3,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.554886','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',4,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(4,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.565874','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',5,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(5,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.569496','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',6,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(6,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.575789','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',7,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(7,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.578986','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',8,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(8,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.581472','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',9,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(9,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.589070','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',10,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(10,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.597844','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',11,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(11,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.605674','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',12,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(12,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.613097','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',13,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(13,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.621694','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',14,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(14,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.625816','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',15,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(15,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.639721','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',16,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(16,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.653680','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',17,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(17,'upgrade.charge_with_retries',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.662022','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 57, in charge_with_retries
    return charge(run, given)
           ^^^^^^^^^^^^^^^^^^
  File "trains.py", line 79, in __call__
    return self.definition.function(run, *input)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',18,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(18,'upgrade.fan_out',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.668985','','UNCLASSIFIED','','','','',19,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(19,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.676195','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',20,'24e7be3720b44fa5933452125f14d04b',27,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(20,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 14:07:51.520896','2027-01-02 14:07:51.685617','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',21,'24e7be3720b44fa5933452125f14d04b',28,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(21,'upgrade.greet',18,'node-1','COMPLETED',0,'2027-01-02 14:07:51.714900','2027-01-02 14:07:51.734722','"Hello, child."','UNCLASSIFIED','','','','',22,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(22,'upgrade.charge',NULL,'node-1','CANCELLED',1,'2027-01-02 14:07:51.758262','2027-01-02 14:07:52.026180','','UNCLASSIFIED','','','','',25,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(23,'upgrade.charge_with_retries',NULL,'node-1','IN_PROGRESS',0,'2027-01-02 14:07:52.040713',NULL,'','UNCLASSIFIED','','','','',26,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(24,'upgrade.split',NULL,'node-1','FAILED',0,'2027-01-02 14:07:52.138501','2027-01-02 14:07:52.173253','','TRANSIENT','TransientError','','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 72, in split
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',38,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(25,'upgrade.ship',24,'node-1','COMPLETED',0,'2027-01-02 14:07:52.193949','2027-01-02 14:07:52.222461','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6ba6f5614b7b5884a9fcf000000", "signed": true}','UNCLASSIFIED','','','','',39,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(26,'upgrade.ship',24,'node-1','FAILED',0,'2027-01-02 14:07:52.256559','2027-01-02 14:07:52.277240','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',40,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(27,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:52.317770','2027-01-02 14:07:52.337518','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6ba6ff6ce8a424e2cd21f000000", "signed": true}','UNCLASSIFIED','','','','',44,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(28,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:52.366201','2027-01-02 14:07:52.386031','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',45,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(29,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:52.421611','2027-01-02 14:07:52.438146','{"weight": 1, "channel": "email", "attempt": 2, "receipt": "01a2d6ba7024d3ea86680a1b2c000000", "signed": true}','UNCLASSIFIED','','','','',46,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(30,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:52.466106','2027-01-02 14:07:52.490228','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',47,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(31,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:52.529266','2027-01-02 14:07:52.554167','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',49,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(32,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:52.590860','2027-01-02 14:07:52.619941','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',50,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(33,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 14:07:52.646123','2027-01-02 14:07:52.659824','','UNCLASSIFIED','','','','',51,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(34,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 14:07:52.693697','2027-01-02 14:07:52.717883','','UNCLASSIFIED','','','','',52,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(35,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 14:07:52.756731','2027-01-02 14:07:52.779002','','UNCLASSIFIED','','','','',54,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(36,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:52.813893','2027-01-02 14:07:52.841946','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',55,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(37,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 14:07:52.874165','2027-01-02 14:07:52.893816','','UNCLASSIFIED','','','','',56,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(38,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:52.925861','2027-01-02 14:07:52.945767','{"weight": 1, "channel": "email", "attempt": 2, "receipt": "01a2d6ba71aa72aee0d65194b8000000", "signed": true}','UNCLASSIFIED','','','','',57,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(39,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:53.446799','2027-01-02 14:07:53.469644','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',60,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(40,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:53.622006','2027-01-02 14:07:53.642123','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',62,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(41,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:54.169547','2027-01-02 14:07:54.186275','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',64,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(42,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:54.357717','2027-01-02 14:07:54.388522','{"weight": 5, "channel": "email", "attempt": 2, "receipt": "01a2d6ba77315f524f5da1d7b2000000", "signed": true}','UNCLASSIFIED','','','','',65,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(43,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:54.410637','2027-01-02 14:07:54.438567','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',66,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(44,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:54.471244','2027-01-02 14:07:54.495387','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',67,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(45,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:54.714932','2027-01-02 14:07:54.742673','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',69,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(46,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:55.286155','2027-01-02 14:07:55.305931','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',70,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(47,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:55.455718','2027-01-02 14:07:55.476514','{"weight": 5, "channel": "email", "attempt": 2, "receipt": "01a2d6ba795242caefb8f1aca4000000", "signed": true}','UNCLASSIFIED','','','','',71,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(48,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:55.502106','2027-01-02 14:07:55.521862','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',72,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(49,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:55.783414','2027-01-02 14:07:55.803345','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',74,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(50,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:55.832639','2027-01-02 14:07:55.853865','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',75,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(51,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 14:07:56.146225','2027-01-02 14:07:56.178045','','UNCLASSIFIED','','','','',76,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(52,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:56.218564','2027-01-02 14:07:56.237961','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',78,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(53,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:56.396114','2027-01-02 14:07:56.426235','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',79,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(54,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:56.458373','2027-01-02 14:07:56.477974','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',80,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(55,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:57.130063','2027-01-02 14:07:57.153637','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6ba801c85af3faad82f2d000000", "signed": true}','UNCLASSIFIED','','','','',82,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(56,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:57.174132','2027-01-02 14:07:57.182099','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',83,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(57,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:57.558491','2027-01-02 14:07:57.578349','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',85,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(58,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:58.255890','2027-01-02 14:07:58.286076','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6ba85ac2012ca21752b88000000", "signed": true}','UNCLASSIFIED','','','','',87,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(59,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:58.314655','2027-01-02 14:07:58.330244','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',88,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(60,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:58.359946','2027-01-02 14:07:58.378183','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',89,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(61,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:58.630586','2027-01-02 14:07:58.658144','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',90,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(62,'upgrade.ship',NULL,'node-1','CANCELLED',1,'2027-01-02 14:07:58.694707','2027-01-02 14:07:58.954287','','UNCLASSIFIED','','','','',91,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(63,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:58.971114','2027-01-02 14:07:59.002287','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6ba89f11f6c82a8dafa36000000", "signed": true}','UNCLASSIFIED','','','','',92,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(64,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:59.138254','2027-01-02 14:07:59.162379','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',94,'24e7be3720b44fa5933452125f14d04b',29,NULL,1,2);
INSERT INTO "trax_run" VALUES(65,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:59.216563','2027-01-02 14:07:59.246350','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',95,'24e7be3720b44fa5933452125f14d04b',29,NULL,1,2);
INSERT INTO "trax_run" VALUES(66,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:07:59.567486','2027-01-02 14:07:59.602294','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6ba8ae63ccde76b8eb0e4000000", "signed": true}','UNCLASSIFIED','','','','',96,'24e7be3720b44fa5933452125f14d04b',29,NULL,2,2);
INSERT INTO "trax_run" VALUES(67,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:59.675455','2027-01-02 14:07:59.705181','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',97,'24e7be3720b44fa5933452125f14d04b',30,NULL,1,2);
INSERT INTO "trax_run" VALUES(68,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:07:59.778714','2027-01-02 14:07:59.806687','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',98,'24e7be3720b44fa5933452125f14d04b',30,NULL,1,2);
INSERT INTO "trax_run" VALUES(69,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:08:00.192457','2027-01-02 14:08:00.246292','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',100,'24e7be3720b44fa5933452125f14d04b',31,NULL,1,2);
INSERT INTO "trax_run" VALUES(70,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:08:00.333489','2027-01-02 14:08:00.361485','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',102,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(71,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:00.407947','2027-01-02 14:08:00.432675','{"weight": 1, "channel": "email", "attempt": 2, "receipt": "01a2d6ba8f334cf28aaf3b2fd2000000", "signed": true}','UNCLASSIFIED','','','','',103,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(72,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:08:00.470784','2027-01-02 14:08:00.482258','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',104,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(73,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:08:00.493872','2027-01-02 14:08:00.514150','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',105,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(74,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:00.859500','2027-01-02 14:08:00.890248','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6ba8fcdf3b88b11a1ad21000000", "signed": true}','UNCLASSIFIED','','','','',106,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(75,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:08:01.533093','2027-01-02 14:08:01.558410','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',108,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(76,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:08:01.599076','2027-01-02 14:08:01.618060','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',109,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(77,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 14:08:01.951169','2027-01-02 14:08:01.976429','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',110,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(78,'upgrade.index',NULL,'node-1','FAILED',0,'2027-01-02 14:08:02.969706','2027-01-02 14:08:02.978662','','TRANSIENT','TransientError','','The index is busy.','Traceback (most recent call last):
  File "trains_2.py", line 84, in index
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The index is busy.
',115,'24e7be3720b44fa5933452125f14d04b',NULL,'a',NULL,NULL);
INSERT INTO "trax_run" VALUES(79,'upgrade.index',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.010049','2027-01-02 14:08:03.022388','"a2"','UNCLASSIFIED','','','','',117,'24e7be3720b44fa5933452125f14d04b',NULL,'a',NULL,NULL);
INSERT INTO "trax_run" VALUES(80,'upgrade.index',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.069837','2027-01-02 14:08:03.083177','','TRANSIENT','TransientError','','The index is busy.','Traceback (most recent call last):
  File "trains_2.py", line 84, in index
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
  File "execution.py", line 79, in _execute
    _, output = call_train(attempt)
                ^^^^^^^^^^^^^^^^^^^
  File "execution.py", line 46, in call_train
    result = attempt.definition.function(run, *_arguments(attempt))
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains_2.py", line 84, in index
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The index is busy.
',118,'24e7be3720b44fa5933452125f14d04b',NULL,'b',NULL,NULL);
INSERT INTO "trax_run" VALUES(81,'upgrade.post',NULL,'node-1','IN_PROGRESS',0,'2027-01-02 14:08:03.127983',NULL,'','UNCLASSIFIED','','','','',122,'24e7be3720b44fa5933452125f14d04b',NULL,'a',NULL,NULL);
INSERT INTO "trax_run" VALUES(82,'upgrade.post',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.127983','2027-01-02 14:08:03.142895','"b1"','UNCLASSIFIED','','','','',125,'24e7be3720b44fa5933452125f14d04b',NULL,'b',NULL,NULL);
INSERT INTO "trax_run" VALUES(83,'upgrade.post',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.127983','2027-01-02 14:08:03.142935','"c1"','UNCLASSIFIED','','','','',127,'24e7be3720b44fa5933452125f14d04b',NULL,'c',NULL,NULL);
INSERT INTO "trax_run" VALUES(84,'upgrade.poll',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.215332','2027-01-02 14:08:03.226369','','UNCLASSIFIED','','','','',132,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(85,'upgrade.resize',NULL,'node-1','IN_PROGRESS',0,'2027-01-02 14:08:03.243653',NULL,'','UNCLASSIFIED','','','','',134,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(86,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.266539','2027-01-02 14:08:03.279193','','UNCLASSIFIED','RuntimeError','','Upload failed: <Response [503]>','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Upload failed: <Response [503]>
',137,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(87,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.298449','2027-01-02 14:08:03.310544','','UNCLASSIFIED','RuntimeError','','Upload failed: <Response [401]>','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Upload failed: <Response [401]>
',138,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(88,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.330655','2027-01-02 14:08:03.338461','','UNCLASSIFIED','RuntimeError','','Session qzkfhwbxnvtrplmd has expired','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Session qzkfhwbxnvtrplmd has expired
',139,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(89,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.358715','2027-01-02 14:08:03.373702','','UNCLASSIFIED','RuntimeError','','Session XvbTqLmzRkwPdHsn has expired','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Session XvbTqLmzRkwPdHsn has expired
',140,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(90,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.391079','2027-01-02 14:08:03.406944','','UNCLASSIFIED','RuntimeError','','Session jwpxgcnzhtkqfbvr has expired','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Session jwpxgcnzhtkqfbvr has expired
',141,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(91,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.426984','2027-01-02 14:08:03.440988','','UNCLASSIFIED','RuntimeError','','Upload failed: <Response [503]>','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Upload failed: <Response [503]>
',142,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(92,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.462617','2027-01-02 14:08:03.477271','','UNCLASSIFIED','CarrierError','','The depot is closed.','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
tests.upgrade.trains_2.CarrierError: The depot is closed.
',143,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(93,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.495011','2027-01-02 14:08:03.498503','','UNCLASSIFIED','CarrierError','','No van is free.','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
tests.upgrade.trains_2.CarrierError: No van is free.
',144,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(94,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.518930','2027-01-02 14:08:03.534846','','UNCLASSIFIED','CarrierError','','The road is flooded.','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
tests.upgrade.trains_2.CarrierError: The road is flooded.
',145,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(95,'tests.upgrade.trains_2.add',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.676192','2027-01-02 14:08:03.681806','5','UNCLASSIFIED','','','','',146,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(96,'tests.upgrade.trains_2.add',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.694695','2027-01-02 14:08:03.713290','','UNCLASSIFIED','CarrierError','','The depot is closed.','Traceback (most recent call last):
  File "definitions.py", line 52, in call
    return TaskCall(declared, arguments, sender, run, given).make()
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "running.py", line 57, in make
    return self._keep(self._call())
                      ^^^^^^^^^^^^
  File "running.py", line 67, in _call
    return self._task.func(*context, *result.args, **result.kwargs)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains_2.py", line 110, in add
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
tests.upgrade.trains_2.CarrierError: The depot is closed.
',147,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(97,'tests.upgrade.trains_2.count_attempts',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.766333','2027-01-02 14:08:03.781715','','UNCLASSIFIED','ValueError','','Not yet.','Traceback (most recent call last):
  File "definitions.py", line 52, in call
    return TaskCall(declared, arguments, sender, run, given).make()
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "running.py", line 57, in make
    return self._keep(self._call())
                      ^^^^^^^^^^^^
  File "running.py", line 67, in _call
    return self._task.func(*context, *result.args, **result.kwargs)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains_2.py", line 116, in count_attempts
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
ValueError: Not yet.
',150,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(98,'tests.upgrade.trains_2.count_attempts',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.797630','2027-01-02 14:08:03.807483','2','UNCLASSIFIED','','','','',151,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(99,'tests.upgrade.trains_2.count_attempts',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.830885','2027-01-02 14:08:03.844136','','UNCLASSIFIED','ValueError','','Not yet.','Traceback (most recent call last):
  File "definitions.py", line 52, in call
    return TaskCall(declared, arguments, sender, run, given).make()
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "running.py", line 57, in make
    return self._keep(self._call())
                      ^^^^^^^^^^^^
  File "running.py", line 67, in _call
    return self._task.func(*context, *result.args, **result.kwargs)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains_2.py", line 116, in count_attempts
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
ValueError: Not yet.
',152,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(100,'tests.upgrade.trains_2.sign_in',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.871104','2027-01-02 14:08:03.884111','{"user": "ada", "greeting": "Signed in with password-of-ada."}','UNCLASSIFIED','','','','',154,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(101,'tests.upgrade.trains_2.sign_in',NULL,'node-1','FAILED',0,'2027-01-02 14:08:03.902877','2027-01-02 14:08:03.920396','','UNCLASSIFIED','ValueError','','The directory refused **********.','Traceback (most recent call last):
  File "definitions.py", line 52, in call
    return TaskCall(declared, arguments, sender, run, given).make()
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "running.py", line 57, in make
    return self._keep(self._call())
                      ^^^^^^^^^^^^
  File "running.py", line 67, in _call
    return self._task.func(*context, *result.args, **result.kwargs)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains_2.py", line 122, in sign_in
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
ValueError: The directory refused **********.
',155,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(102,'tests.upgrade.trains_2.refresh',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.946634','2027-01-02 14:08:03.963755','{"user": "ada", "access_token": "access-token-of-ada"}','UNCLASSIFIED','','','','',157,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(103,'upgrade.issue_pass',NULL,'node-1','COMPLETED',0,'2027-01-02 14:08:03.990924','2027-01-02 14:08:04.002381','{"holder": "ada", "pass": "**********"}','UNCLASSIFIED','','','','',158,'24e7be3720b44fa5933452125f14d04b',NULL,NULL,NULL,NULL);
CREATE TABLE "trax_step" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "name" varchar(200) NOT NULL, "state" varchar(11) NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_step_position" UNIQUE ("run_id", "position"));
INSERT INTO "trax_step" VALUES(1,0,'choose','FAILED','2027-01-02 14:07:50.623211','2027-01-02 14:07:51.204245',1);
INSERT INTO "trax_step" VALUES(2,0,'choose','COMPLETED','2027-01-02 14:07:51.535460','2027-01-02 14:07:51.542530',2);
INSERT INTO "trax_step" VALUES(3,1,'pay','FAILED','2027-01-02 14:07:51.543004','2027-01-02 14:07:51.543035',2);
INSERT INTO "trax_step" VALUES(4,0,'choose','COMPLETED','2027-01-02 14:07:51.544060','2027-01-02 14:07:51.554032',3);
INSERT INTO "trax_step" VALUES(5,1,'pay','FAILED','2027-01-02 14:07:51.554553','2027-01-02 14:07:51.554578',3);
INSERT INTO "trax_step" VALUES(6,0,'choose','COMPLETED','2027-01-02 14:07:51.555362','2027-01-02 14:07:51.564911',4);
INSERT INTO "trax_step" VALUES(7,1,'pay','FAILED','2027-01-02 14:07:51.565549','2027-01-02 14:07:51.565577',4);
INSERT INTO "trax_step" VALUES(8,0,'choose','COMPLETED','2027-01-02 14:07:51.566422','2027-01-02 14:07:51.568847',5);
INSERT INTO "trax_step" VALUES(9,1,'pay','FAILED','2027-01-02 14:07:51.569216','2027-01-02 14:07:51.569235',5);
INSERT INTO "trax_step" VALUES(10,0,'choose','COMPLETED','2027-01-02 14:07:51.569927','2027-01-02 14:07:51.575107',6);
INSERT INTO "trax_step" VALUES(11,1,'pay','FAILED','2027-01-02 14:07:51.575516','2027-01-02 14:07:51.575534',6);
INSERT INTO "trax_step" VALUES(12,0,'choose','COMPLETED','2027-01-02 14:07:51.576219','2027-01-02 14:07:51.578385',7);
INSERT INTO "trax_step" VALUES(13,1,'pay','FAILED','2027-01-02 14:07:51.578735','2027-01-02 14:07:51.578751',7);
INSERT INTO "trax_step" VALUES(14,0,'choose','COMPLETED','2027-01-02 14:07:51.579372','2027-01-02 14:07:51.580877',8);
INSERT INTO "trax_step" VALUES(15,1,'pay','FAILED','2027-01-02 14:07:51.581227','2027-01-02 14:07:51.581242',8);
INSERT INTO "trax_step" VALUES(16,0,'choose','COMPLETED','2027-01-02 14:07:51.581868','2027-01-02 14:07:51.588309',9);
INSERT INTO "trax_step" VALUES(17,1,'pay','FAILED','2027-01-02 14:07:51.588727','2027-01-02 14:07:51.588744',9);
INSERT INTO "trax_step" VALUES(18,0,'choose','COMPLETED','2027-01-02 14:07:51.589482','2027-01-02 14:07:51.596967',10);
INSERT INTO "trax_step" VALUES(19,1,'pay','FAILED','2027-01-02 14:07:51.597563','2027-01-02 14:07:51.597583',10);
INSERT INTO "trax_step" VALUES(20,0,'choose','COMPLETED','2027-01-02 14:07:51.598329','2027-01-02 14:07:51.604885',11);
INSERT INTO "trax_step" VALUES(21,1,'pay','FAILED','2027-01-02 14:07:51.605399','2027-01-02 14:07:51.605417',11);
INSERT INTO "trax_step" VALUES(22,0,'choose','COMPLETED','2027-01-02 14:07:51.606175','2027-01-02 14:07:51.612253',12);
INSERT INTO "trax_step" VALUES(23,1,'pay','FAILED','2027-01-02 14:07:51.612754','2027-01-02 14:07:51.612837',12);
INSERT INTO "trax_step" VALUES(24,0,'choose','COMPLETED','2027-01-02 14:07:51.613582','2027-01-02 14:07:51.620900',13);
INSERT INTO "trax_step" VALUES(25,1,'pay','FAILED','2027-01-02 14:07:51.621418','2027-01-02 14:07:51.621439',13);
INSERT INTO "trax_step" VALUES(26,0,'choose','COMPLETED','2027-01-02 14:07:51.622168','2027-01-02 14:07:51.625189',14);
INSERT INTO "trax_step" VALUES(27,1,'pay','FAILED','2027-01-02 14:07:51.625572','2027-01-02 14:07:51.625588',14);
INSERT INTO "trax_step" VALUES(28,0,'choose','COMPLETED','2027-01-02 14:07:51.626230','2027-01-02 14:07:51.638706',15);
INSERT INTO "trax_step" VALUES(29,1,'pay','FAILED','2027-01-02 14:07:51.639429','2027-01-02 14:07:51.639454',15);
INSERT INTO "trax_step" VALUES(30,0,'choose','COMPLETED','2027-01-02 14:07:51.640286','2027-01-02 14:07:51.652628',16);
INSERT INTO "trax_step" VALUES(31,1,'pay','FAILED','2027-01-02 14:07:51.653373','2027-01-02 14:07:51.653401',16);
INSERT INTO "trax_step" VALUES(32,0,'choose','COMPLETED','2027-01-02 14:07:51.654281','2027-01-02 14:07:51.660910',17);
INSERT INTO "trax_step" VALUES(33,1,'pay','FAILED','2027-01-02 14:07:51.661462','2027-01-02 14:07:51.661485',17);
INSERT INTO "trax_step" VALUES(34,0,'choose','COMPLETED','2027-01-02 14:07:51.669691','2027-01-02 14:07:51.675340',19);
INSERT INTO "trax_step" VALUES(35,1,'pay','FAILED','2027-01-02 14:07:51.675895','2027-01-02 14:07:51.675917',19);
INSERT INTO "trax_step" VALUES(36,0,'choose','COMPLETED','2027-01-02 14:07:51.676694','2027-01-02 14:07:51.684872',20);
INSERT INTO "trax_step" VALUES(37,1,'pay','FAILED','2027-01-02 14:07:51.685330','2027-01-02 14:07:51.685350',20);
INSERT INTO "trax_step" VALUES(38,0,'choose','IN_PROGRESS','2027-01-02 14:07:52.050214',NULL,23);
INSERT INTO "trax_step" VALUES(39,0,'choose','COMPLETED','2027-01-02 14:07:52.207227','2027-01-02 14:07:52.220947',25);
INSERT INTO "trax_step" VALUES(40,1,'send','COMPLETED','2027-01-02 14:07:52.222311','2027-01-02 14:07:52.222334',25);
INSERT INTO "trax_step" VALUES(41,0,'choose','COMPLETED','2027-01-02 14:07:52.270583','2027-01-02 14:07:52.276088',26);
INSERT INTO "trax_step" VALUES(42,1,'send','FAILED','2027-01-02 14:07:52.276905','2027-01-02 14:07:52.276931',26);
INSERT INTO "trax_step" VALUES(43,0,'choose','COMPLETED','2027-01-02 14:07:52.328176','2027-01-02 14:07:52.336590',27);
INSERT INTO "trax_step" VALUES(44,1,'send','COMPLETED','2027-01-02 14:07:52.337437','2027-01-02 14:07:52.337449',27);
INSERT INTO "trax_step" VALUES(45,0,'choose','COMPLETED','2027-01-02 14:07:52.378449','2027-01-02 14:07:52.384914',28);
INSERT INTO "trax_step" VALUES(46,1,'send','FAILED','2027-01-02 14:07:52.385689','2027-01-02 14:07:52.385711',28);
INSERT INTO "trax_step" VALUES(47,0,'choose','COMPLETED','2027-01-02 14:07:52.426216','2027-01-02 14:07:52.437324',29);
INSERT INTO "trax_step" VALUES(48,1,'send','COMPLETED','2027-01-02 14:07:52.438062','2027-01-02 14:07:52.438076',29);
INSERT INTO "trax_step" VALUES(49,0,'choose','COMPLETED','2027-01-02 14:07:52.478913','2027-01-02 14:07:52.488922',30);
INSERT INTO "trax_step" VALUES(50,1,'send','FAILED','2027-01-02 14:07:52.489870','2027-01-02 14:07:52.489900',30);
INSERT INTO "trax_step" VALUES(51,0,'choose','COMPLETED','2027-01-02 14:07:52.539848','2027-01-02 14:07:52.552884',31);
INSERT INTO "trax_step" VALUES(52,1,'send','FAILED','2027-01-02 14:07:52.553800','2027-01-02 14:07:52.553834',31);
INSERT INTO "trax_step" VALUES(53,0,'choose','COMPLETED','2027-01-02 14:07:52.600313','2027-01-02 14:07:52.618739',32);
INSERT INTO "trax_step" VALUES(54,1,'send','FAILED','2027-01-02 14:07:52.619599','2027-01-02 14:07:52.619628',32);
INSERT INTO "trax_step" VALUES(55,0,'choose','COMPLETED','2027-01-02 14:07:52.654512','2027-01-02 14:07:52.659056',33);
INSERT INTO "trax_step" VALUES(56,1,'send','POSTPONED','2027-01-02 14:07:52.659757','2027-01-02 14:07:52.659780',33);
INSERT INTO "trax_step" VALUES(57,0,'choose','COMPLETED','2027-01-02 14:07:52.702342','2027-01-02 14:07:52.716911',34);
INSERT INTO "trax_step" VALUES(58,1,'send','POSTPONED','2027-01-02 14:07:52.717815','2027-01-02 14:07:52.717842',34);
INSERT INTO "trax_step" VALUES(59,0,'choose','COMPLETED','2027-01-02 14:07:52.774757','2027-01-02 14:07:52.778276',35);
INSERT INTO "trax_step" VALUES(60,1,'send','POSTPONED','2027-01-02 14:07:52.778943','2027-01-02 14:07:52.778964',35);
INSERT INTO "trax_step" VALUES(61,0,'choose','COMPLETED','2027-01-02 14:07:52.826862','2027-01-02 14:07:52.840561',36);
INSERT INTO "trax_step" VALUES(62,1,'send','FAILED','2027-01-02 14:07:52.841531','2027-01-02 14:07:52.841561',36);
INSERT INTO "trax_step" VALUES(63,0,'choose','COMPLETED','2027-01-02 14:07:52.882233','2027-01-02 14:07:52.892917',37);
INSERT INTO "trax_step" VALUES(64,1,'send','POSTPONED','2027-01-02 14:07:52.893705','2027-01-02 14:07:52.893775',37);
INSERT INTO "trax_step" VALUES(65,0,'choose','COMPLETED','2027-01-02 14:07:52.934418','2027-01-02 14:07:52.944915',38);
INSERT INTO "trax_step" VALUES(66,1,'send','COMPLETED','2027-01-02 14:07:52.945686','2027-01-02 14:07:52.945698',38);
INSERT INTO "trax_step" VALUES(67,0,'choose','COMPLETED','2027-01-02 14:07:53.458290','2027-01-02 14:07:53.468564',39);
INSERT INTO "trax_step" VALUES(68,1,'send','FAILED','2027-01-02 14:07:53.469300','2027-01-02 14:07:53.469323',39);
INSERT INTO "trax_step" VALUES(69,0,'choose','COMPLETED','2027-01-02 14:07:53.633359','2027-01-02 14:07:53.640912',40);
INSERT INTO "trax_step" VALUES(70,1,'send','FAILED','2027-01-02 14:07:53.641780','2027-01-02 14:07:53.641805',40);
INSERT INTO "trax_step" VALUES(71,0,'choose','COMPLETED','2027-01-02 14:07:54.179182','2027-01-02 14:07:54.184921',41);
INSERT INTO "trax_step" VALUES(72,1,'send','FAILED','2027-01-02 14:07:54.185880','2027-01-02 14:07:54.185906',41);
INSERT INTO "trax_step" VALUES(73,0,'choose','COMPLETED','2027-01-02 14:07:54.375306','2027-01-02 14:07:54.387323',42);
INSERT INTO "trax_step" VALUES(74,1,'send','COMPLETED','2027-01-02 14:07:54.388428','2027-01-02 14:07:54.388444',42);
INSERT INTO "trax_step" VALUES(75,0,'choose','COMPLETED','2027-01-02 14:07:54.427122','2027-01-02 14:07:54.436977',43);
INSERT INTO "trax_step" VALUES(76,1,'send','FAILED','2027-01-02 14:07:54.438157','2027-01-02 14:07:54.438188',43);
INSERT INTO "trax_step" VALUES(77,0,'choose','COMPLETED','2027-01-02 14:07:54.485934','2027-01-02 14:07:54.494045',44);
INSERT INTO "trax_step" VALUES(78,1,'send','FAILED','2027-01-02 14:07:54.494989','2027-01-02 14:07:54.495016',44);
INSERT INTO "trax_step" VALUES(79,0,'choose','COMPLETED','2027-01-02 14:07:54.731523','2027-01-02 14:07:54.741042',45);
INSERT INTO "trax_step" VALUES(80,1,'send','FAILED','2027-01-02 14:07:54.742277','2027-01-02 14:07:54.742311',45);
INSERT INTO "trax_step" VALUES(81,0,'choose','COMPLETED','2027-01-02 14:07:55.296864','2027-01-02 14:07:55.304859',46);
INSERT INTO "trax_step" VALUES(82,1,'send','FAILED','2027-01-02 14:07:55.305568','2027-01-02 14:07:55.305594',46);
INSERT INTO "trax_step" VALUES(83,0,'choose','COMPLETED','2027-01-02 14:07:55.462689','2027-01-02 14:07:55.475634',47);
INSERT INTO "trax_step" VALUES(84,1,'send','COMPLETED','2027-01-02 14:07:55.476428','2027-01-02 14:07:55.476441',47);
INSERT INTO "trax_step" VALUES(85,0,'choose','COMPLETED','2027-01-02 14:07:55.510140','2027-01-02 14:07:55.520857',48);
INSERT INTO "trax_step" VALUES(86,1,'send','FAILED','2027-01-02 14:07:55.521523','2027-01-02 14:07:55.521545',48);
INSERT INTO "trax_step" VALUES(87,0,'choose','COMPLETED','2027-01-02 14:07:55.798248','2027-01-02 14:07:55.802344',49);
INSERT INTO "trax_step" VALUES(88,1,'send','FAILED','2027-01-02 14:07:55.803007','2027-01-02 14:07:55.803029',49);
INSERT INTO "trax_step" VALUES(89,0,'choose','COMPLETED','2027-01-02 14:07:55.844022','2027-01-02 14:07:55.852862',50);
INSERT INTO "trax_step" VALUES(90,1,'send','FAILED','2027-01-02 14:07:55.853505','2027-01-02 14:07:55.853526',50);
INSERT INTO "trax_step" VALUES(91,0,'choose','COMPLETED','2027-01-02 14:07:56.158056','2027-01-02 14:07:56.176954',51);
INSERT INTO "trax_step" VALUES(92,1,'send','POSTPONED','2027-01-02 14:07:56.177973','2027-01-02 14:07:56.178002',51);
INSERT INTO "trax_step" VALUES(93,0,'choose','COMPLETED','2027-01-02 14:07:56.230570','2027-01-02 14:07:56.236880',52);
INSERT INTO "trax_step" VALUES(94,1,'send','FAILED','2027-01-02 14:07:56.237615','2027-01-02 14:07:56.237639',52);
INSERT INTO "trax_step" VALUES(95,0,'choose','COMPLETED','2027-01-02 14:07:56.414970','2027-01-02 14:07:56.424919',53);
INSERT INTO "trax_step" VALUES(96,1,'send','FAILED','2027-01-02 14:07:56.425866','2027-01-02 14:07:56.425896',53);
INSERT INTO "trax_step" VALUES(97,0,'choose','COMPLETED','2027-01-02 14:07:56.470715','2027-01-02 14:07:56.476902',54);
INSERT INTO "trax_step" VALUES(98,1,'send','FAILED','2027-01-02 14:07:56.477638','2027-01-02 14:07:56.477659',54);
INSERT INTO "trax_step" VALUES(99,0,'choose','COMPLETED','2027-01-02 14:07:57.146402','2027-01-02 14:07:57.152867',55);
INSERT INTO "trax_step" VALUES(100,1,'send','COMPLETED','2027-01-02 14:07:57.153562','2027-01-02 14:07:57.153571',55);
INSERT INTO "trax_step" VALUES(101,0,'choose','COMPLETED','2027-01-02 14:07:57.178890','2027-01-02 14:07:57.181155',56);
INSERT INTO "trax_step" VALUES(102,1,'send','FAILED','2027-01-02 14:07:57.181748','2027-01-02 14:07:57.181770',56);
INSERT INTO "trax_step" VALUES(103,0,'choose','COMPLETED','2027-01-02 14:07:57.562306','2027-01-02 14:07:57.576939',57);
INSERT INTO "trax_step" VALUES(104,1,'send','FAILED','2027-01-02 14:07:57.577953','2027-01-02 14:07:57.577981',57);
INSERT INTO "trax_step" VALUES(105,0,'choose','COMPLETED','2027-01-02 14:07:58.276952','2027-01-02 14:07:58.284924',58);
INSERT INTO "trax_step" VALUES(106,1,'send','COMPLETED','2027-01-02 14:07:58.285975','2027-01-02 14:07:58.285995',58);
INSERT INTO "trax_step" VALUES(107,0,'choose','COMPLETED','2027-01-02 14:07:58.320554','2027-01-02 14:07:58.328902',59);
INSERT INTO "trax_step" VALUES(108,1,'send','FAILED','2027-01-02 14:07:58.329861','2027-01-02 14:07:58.329891',59);
INSERT INTO "trax_step" VALUES(109,0,'choose','COMPLETED','2027-01-02 14:07:58.371322','2027-01-02 14:07:58.376902',60);
INSERT INTO "trax_step" VALUES(110,1,'send','FAILED','2027-01-02 14:07:58.377792','2027-01-02 14:07:58.377822',60);
INSERT INTO "trax_step" VALUES(111,0,'choose','COMPLETED','2027-01-02 14:07:58.642945','2027-01-02 14:07:58.656595',61);
INSERT INTO "trax_step" VALUES(112,1,'send','FAILED','2027-01-02 14:07:58.657761','2027-01-02 14:07:58.657794',61);
INSERT INTO "trax_step" VALUES(113,0,'choose','COMPLETED','2027-01-02 14:07:58.987527','2027-01-02 14:07:59.000970',63);
INSERT INTO "trax_step" VALUES(114,1,'send','COMPLETED','2027-01-02 14:07:59.002185','2027-01-02 14:07:59.002204',63);
INSERT INTO "trax_step" VALUES(115,0,'choose','COMPLETED','2027-01-02 14:07:59.151383','2027-01-02 14:07:59.160951',64);
INSERT INTO "trax_step" VALUES(116,1,'send','FAILED','2027-01-02 14:07:59.161999','2027-01-02 14:07:59.162031',64);
INSERT INTO "trax_step" VALUES(117,0,'choose','COMPLETED','2027-01-02 14:07:59.232684','2027-01-02 14:07:59.244926',65);
INSERT INTO "trax_step" VALUES(118,1,'send','FAILED','2027-01-02 14:07:59.245973','2027-01-02 14:07:59.246008',65);
INSERT INTO "trax_step" VALUES(119,0,'choose','COMPLETED','2027-01-02 14:07:59.583589','2027-01-02 14:07:59.600976',66);
INSERT INTO "trax_step" VALUES(120,1,'send','COMPLETED','2027-01-02 14:07:59.602189','2027-01-02 14:07:59.602209',66);
INSERT INTO "trax_step" VALUES(121,0,'choose','COMPLETED','2027-01-02 14:07:59.691467','2027-01-02 14:07:59.703709',67);
INSERT INTO "trax_step" VALUES(122,1,'send','FAILED','2027-01-02 14:07:59.704735','2027-01-02 14:07:59.704816',67);
INSERT INTO "trax_step" VALUES(123,0,'choose','COMPLETED','2027-01-02 14:07:59.791195','2027-01-02 14:07:59.804978',68);
INSERT INTO "trax_step" VALUES(124,1,'send','FAILED','2027-01-02 14:07:59.806173','2027-01-02 14:07:59.806208',68);
INSERT INTO "trax_step" VALUES(125,0,'choose','COMPLETED','2027-01-02 14:08:00.234919','2027-01-02 14:08:00.244910',69);
INSERT INTO "trax_step" VALUES(126,1,'send','FAILED','2027-01-02 14:08:00.245910','2027-01-02 14:08:00.245938',69);
INSERT INTO "trax_step" VALUES(127,0,'choose','COMPLETED','2027-01-02 14:08:00.347166','2027-01-02 14:08:00.360196',70);
INSERT INTO "trax_step" VALUES(128,1,'send','FAILED','2027-01-02 14:08:00.361132','2027-01-02 14:08:00.361159',70);
INSERT INTO "trax_step" VALUES(129,0,'choose','COMPLETED','2027-01-02 14:08:00.414462','2027-01-02 14:08:00.431422',71);
INSERT INTO "trax_step" VALUES(130,1,'send','COMPLETED','2027-01-02 14:08:00.432581','2027-01-02 14:08:00.432597',71);
INSERT INTO "trax_step" VALUES(131,0,'choose','COMPLETED','2027-01-02 14:08:00.474402','2027-01-02 14:08:00.480910',72);
INSERT INTO "trax_step" VALUES(132,1,'send','FAILED','2027-01-02 14:08:00.481864','2027-01-02 14:08:00.481893',72);
INSERT INTO "trax_step" VALUES(133,0,'choose','COMPLETED','2027-01-02 14:08:00.507050','2027-01-02 14:08:00.512896',73);
INSERT INTO "trax_step" VALUES(134,1,'send','FAILED','2027-01-02 14:08:00.513766','2027-01-02 14:08:00.513794',73);
INSERT INTO "trax_step" VALUES(135,0,'choose','COMPLETED','2027-01-02 14:08:00.875487','2027-01-02 14:08:00.888994',74);
INSERT INTO "trax_step" VALUES(136,1,'send','COMPLETED','2027-01-02 14:08:00.890156','2027-01-02 14:08:00.890172',74);
INSERT INTO "trax_step" VALUES(137,0,'choose','COMPLETED','2027-01-02 14:08:01.549284','2027-01-02 14:08:01.557005',75);
INSERT INTO "trax_step" VALUES(138,1,'send','FAILED','2027-01-02 14:08:01.558012','2027-01-02 14:08:01.558043',75);
INSERT INTO "trax_step" VALUES(139,0,'choose','COMPLETED','2027-01-02 14:08:01.610806','2027-01-02 14:08:01.616902',76);
INSERT INTO "trax_step" VALUES(140,1,'send','FAILED','2027-01-02 14:08:01.617698','2027-01-02 14:08:01.617725',76);
INSERT INTO "trax_step" VALUES(141,0,'choose','COMPLETED','2027-01-02 14:08:01.965342','2027-01-02 14:08:01.975223',77);
INSERT INTO "trax_step" VALUES(142,1,'send','FAILED','2027-01-02 14:08:01.976048','2027-01-02 14:08:01.976077',77);
CREATE TABLE "trax_train" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(200) NOT NULL UNIQUE, "input_schema" text NOT NULL, "is_paused" bool NOT NULL, "max_active_jobs" integer unsigned NULL CHECK ("max_active_jobs" >= 0), "limit_in_code" integer unsigned NULL CHECK ("limit_in_code" >= 0), "limit_is_overridden" bool NOT NULL, "module" text NOT NULL, "next_start_at" datetime NULL, "queue" varchar(100) NOT NULL, "rate" varchar(20) NOT NULL, "rate_in_code" varchar(20) NOT NULL, "rate_is_overridden" bool NOT NULL, "is_guarded" bool DEFAULT 0 NOT NULL);
INSERT INTO "trax_train" VALUES(1,'test.fails','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(2,'test.fails_until_fixed','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(3,'test.reports_back','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(4,'test.signs_all_in','{"$defs": {"Account": {"properties": {"customer_id": {"title": "Customer Id", "type": "integer"}, "password": {"default": "", "format": "password", "title": "Password", "type": "string", "writeOnly": true}, "is_trial": {"default": false, "title": "Is Trial", "type": "boolean"}, "tags": {"default": [], "items": {"type": "string"}, "title": "Tags", "type": "array"}, "address": {"anyOf": [{"$ref": "#/$defs/Address"}, {"type": "null"}], "default": null}, "renews_on": {"anyOf": [{"format": "date", "type": "string"}, {"type": "null"}], "default": null, "title": "Renews On"}}, "required": ["customer_id"], "title": "Account", "type": "object"}, "Address": {"properties": {"city": {"default": "", "title": "City", "type": "string"}, "postcode": {"default": "", "title": "Postcode", "type": "string"}}, "title": "Address", "type": "object"}}, "items": {"$ref": "#/$defs/Account"}, "type": "array"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(5,'test.signs_in','{"$defs": {"Address": {"properties": {"city": {"default": "", "title": "City", "type": "string"}, "postcode": {"default": "", "title": "Postcode", "type": "string"}}, "title": "Address", "type": "object"}}, "properties": {"customer_id": {"title": "Customer Id", "type": "integer"}, "password": {"default": "", "format": "password", "title": "Password", "type": "string", "writeOnly": true}, "is_trial": {"default": false, "title": "Is Trial", "type": "boolean"}, "tags": {"default": [], "items": {"type": "string"}, "title": "Tags", "type": "array"}, "address": {"anyOf": [{"$ref": "#/$defs/Address"}, {"type": "null"}], "default": null}, "renews_on": {"anyOf": [{"format": "date", "type": "string"}, {"type": "null"}], "default": null, "title": "Renews On"}}, "required": ["customer_id"], "title": "Account", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(6,'test.succeeds','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(7,'test.tags','{"items": {"type": "string"}, "type": "array", "uniqueItems": true}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(8,'test.waits','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(9,'tests.upgrade.trains_2.add','{"type": "object", "properties": {"a": {}, "b": {}}, "required": ["a"], "additionalProperties": false}',0,NULL,NULL,0,'tests.upgrade.trains_2',NULL,'default','','',0,1);
INSERT INTO "trax_train" VALUES(10,'tests.upgrade.trains_2.count_attempts','{"type": "object", "properties": {"label": {}}, "required": ["label"], "additionalProperties": false}',0,NULL,NULL,0,'tests.upgrade.trains_2',NULL,'default','','',0,1);
INSERT INTO "trax_train" VALUES(11,'tests.upgrade.trains_2.refresh','{"type": "object", "properties": {"user": {}}, "required": ["user"], "additionalProperties": false}',0,NULL,NULL,0,'tests.upgrade.trains_2',NULL,'mail','','',0,1);
INSERT INTO "trax_train" VALUES(12,'tests.upgrade.trains_2.sign_in','{"type": "object", "properties": {"user": {}, "password": {}}, "required": ["user", "password"], "additionalProperties": false}',0,NULL,NULL,0,'tests.upgrade.trains_2',NULL,'default','','',0,1);
INSERT INTO "trax_train" VALUES(13,'trax.prune','',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(14,'upgrade.archive','',1,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(15,'upgrade.charge','{"properties": {"customer": {"title": "Customer", "type": "string"}, "token": {"format": "password", "title": "Token", "type": "string", "writeOnly": true}}, "required": ["customer", "token"], "title": "Charge", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(16,'upgrade.charge_with_retries','{"properties": {"customer": {"title": "Customer", "type": "string"}, "token": {"format": "password", "title": "Token", "type": "string", "writeOnly": true}}, "required": ["customer", "token"], "title": "Charge", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(17,'upgrade.fan_out','',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(18,'upgrade.greet','{"type": "string"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(19,'upgrade.index','{"type": "string"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(20,'upgrade.issue_pass','',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(21,'upgrade.payroll','',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(22,'upgrade.poll','',0,NULL,NULL,0,'','2027-01-02 15:08:03.215332','default','1/h','1/h',0,0);
INSERT INTO "trax_train" VALUES(23,'upgrade.post','{"type": "string"}',0,NULL,NULL,0,'',NULL,'default','1000/s','',1,0);
INSERT INTO "trax_train" VALUES(24,'upgrade.report','{"properties": {"name": {"title": "Name", "type": "string"}, "pages": {"default": 1, "title": "Pages", "type": "integer"}, "request": {"format": "uuid", "title": "Request", "type": "string"}}, "required": ["name"], "title": "Report", "type": "object"}',0,3,NULL,1,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(25,'upgrade.resize','',0,1,1,0,'',NULL,'images','','',0,0);
INSERT INTO "trax_train" VALUES(26,'upgrade.ship','{"properties": {"name": {"title": "Name", "type": "string"}, "weight": {"default": 1, "title": "Weight", "type": "integer"}, "token": {"format": "password", "title": "Token", "type": "string", "writeOnly": true}}, "required": ["name", "token"], "title": "Parcel", "type": "object"}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(27,'upgrade.split','',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(28,'upgrade.tag','{"items": {"type": "integer"}, "type": "array", "uniqueItems": true}',0,NULL,NULL,0,'',NULL,'default','','',0,0);
INSERT INTO "trax_train" VALUES(29,'upgrade.upload','',0,NULL,NULL,0,'',NULL,'default','','',0,0);
CREATE TABLE "trax_train_restriction" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "train_id" bigint NOT NULL REFERENCES "trax_train" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_restriction" UNIQUE ("train_id", "group_id"));
INSERT INTO "trax_train_restriction" VALUES(1,3,21);
CREATE UNIQUE INDEX "auth_group_permissions_group_id_permission_id_0cd325b0_uniq" ON "auth_group_permissions" ("group_id", "permission_id");
CREATE INDEX "auth_group_permissions_group_id_b120cbf9" ON "auth_group_permissions" ("group_id");
CREATE INDEX "auth_group_permissions_permission_id_84c5c92e" ON "auth_group_permissions" ("permission_id");
CREATE UNIQUE INDEX "auth_user_groups_user_id_group_id_94350c0c_uniq" ON "auth_user_groups" ("user_id", "group_id");
CREATE INDEX "auth_user_groups_user_id_6a12ed8b" ON "auth_user_groups" ("user_id");
CREATE INDEX "auth_user_groups_group_id_97559544" ON "auth_user_groups" ("group_id");
CREATE UNIQUE INDEX "auth_user_user_permissions_user_id_permission_id_14a6b632_uniq" ON "auth_user_user_permissions" ("user_id", "permission_id");
CREATE INDEX "auth_user_user_permissions_user_id_a95ead1b" ON "auth_user_user_permissions" ("user_id");
CREATE INDEX "auth_user_user_permissions_permission_id_1fbb5f2c" ON "auth_user_user_permissions" ("permission_id");
CREATE INDEX "django_admin_log_content_type_id_c4bce8eb" ON "django_admin_log" ("content_type_id");
CREATE INDEX "django_admin_log_user_id_c564eba6" ON "django_admin_log" ("user_id");
CREATE UNIQUE INDEX "django_content_type_app_label_model_76bd3d3b_uniq" ON "django_content_type" ("app_label", "model");
CREATE UNIQUE INDEX "auth_permission_content_type_id_codename_01ab375a_uniq" ON "auth_permission" ("content_type_id", "codename");
CREATE INDEX "auth_permission_content_type_id_2f476e4b" ON "auth_permission" ("content_type_id");
CREATE INDEX "axes_accessattempt_user_agent_ad89678b" ON "axes_accessattempt" ("user_agent");
CREATE INDEX "axes_accessattempt_ip_address_10922d9c" ON "axes_accessattempt" ("ip_address");
CREATE INDEX "axes_accessattempt_username_3f2d4ca0" ON "axes_accessattempt" ("username");
CREATE UNIQUE INDEX "axes_accessattempt_username_ip_address_user_agent_8ea22282_uniq" ON "axes_accessattempt" ("username", "ip_address", "user_agent");
CREATE INDEX "axes_accessfailurelog_user_agent_ea145dda" ON "axes_accessfailurelog" ("user_agent");
CREATE INDEX "axes_accessfailurelog_ip_address_2e9f5a7f" ON "axes_accessfailurelog" ("ip_address");
CREATE INDEX "axes_accessfailurelog_username_a8b7e8a4" ON "axes_accessfailurelog" ("username");
CREATE INDEX "axes_accesslog_user_agent_0e659004" ON "axes_accesslog" ("user_agent");
CREATE INDEX "axes_accesslog_ip_address_86b417e5" ON "axes_accesslog" ("ip_address");
CREATE INDEX "axes_accesslog_username_df93064b" ON "axes_accesslog" ("username");
CREATE INDEX "trax_audit_entry_at_3d39e96e" ON "trax_audit_entry" ("at");
CREATE INDEX "trax_audit_entry_user_id_54cf2e23" ON "trax_audit_entry" ("user_id");
CREATE INDEX "trax_train_restriction_group_id_ed5c81e1" ON "trax_train_restriction" ("group_id");
CREATE UNIQUE INDEX "trax_run_one_active" ON "trax_run" ("manifest_id") WHERE ("ended_at" IS NULL AND "manifest_id" IS NOT NULL);
CREATE INDEX "trax_run_train" ON "trax_run" ("train_name", "id");
CREATE INDEX "trax_run_started" ON "trax_run" ("started_at");
CREATE INDEX "trax_run_manifest" ON "trax_run" ("manifest_id", "id") WHERE "manifest_id" IS NOT NULL;
CREATE INDEX "trax_run_parent" ON "trax_run" ("parent_id", "id") WHERE "parent_id" IS NOT NULL;
CREATE INDEX "trax_manifest_group_id_926554b4" ON "trax_manifest" ("group_id");
CREATE INDEX "trax_manifest_due" ON "trax_manifest" ("next_run_at") WHERE ("is_enabled" AND "next_run_at" IS NOT NULL);
CREATE INDEX "trax_manifest_parent" ON "trax_manifest" ("depends_on_id") WHERE "depends_on_id" IS NOT NULL;
CREATE INDEX "trax_manifest_unfit" ON "trax_manifest" ("id") WHERE NOT ("input_problem" = '');
CREATE UNIQUE INDEX "trax_entry_one_queued" ON "trax_queue_entry" ("manifest_id") WHERE ("manifest_id" IS NOT NULL AND "status" = 'QUEUED');
CREATE INDEX "trax_entry_lane" ON "trax_queue_entry" ("lane", "run_at", "id") WHERE "status" = 'QUEUED';
CREATE INDEX "trax_entry_withdrawn" ON "trax_queue_entry" ("id") WHERE "status" = 'CANCELLED';
CREATE INDEX "trax_entry_train" ON "trax_queue_entry" ("train_name", "id");
CREATE INDEX "trax_entry_job" ON "trax_queue_entry" ("job_key");
CREATE INDEX "trax_entry_manifest" ON "trax_queue_entry" ("manifest_id", "id") WHERE "manifest_id" IS NOT NULL;
CREATE INDEX "trax_entry_operation" ON "trax_queue_entry" ("operation_id", "manifest_id") WHERE "operation_id" IS NOT NULL;
CREATE INDEX "trax_entry_lane_key" ON "trax_queue_entry" ("lane", "key", "run_at", "id") WHERE ("key" IS NOT NULL AND "status" = 'QUEUED');
CREATE INDEX "trax_entry_key" ON "trax_queue_entry" ("key", "train_name", "id") WHERE "key" IS NOT NULL;
CREATE UNIQUE INDEX "trax_run_one_per_key" ON "trax_run" ("train_name", "key") WHERE ("ended_at" IS NULL AND "key" IS NOT NULL);
CREATE INDEX "trax_run_state" ON "trax_run" ("state", "id", "train_name");
CREATE INDEX "trax_run_ended" ON "trax_run" ("ended_at", "state", "train_name", "id") WHERE "ended_at" IS NOT NULL;
CREATE INDEX "trax_letter_status" ON "trax_dead_letter" ("status", "id");
CREATE INDEX "trax_letter_created" ON "trax_dead_letter" ("created_at");
CREATE INDEX "trax_letter_cause" ON "trax_dead_letter" ("cause", "id", "train_name", "created_at") WHERE "status" = 'AWAITING_INTERVENTION';
CREATE INDEX "trax_letter_manifest" ON "trax_dead_letter" ("manifest_id", "status") WHERE "manifest_id" IS NOT NULL;
CREATE INDEX "trax_letter_entry" ON "trax_dead_letter" ("requeued_as_id") WHERE "requeued_as_id" IS NOT NULL;
CREATE INDEX "trax_letter_train" ON "trax_dead_letter" ("train_name") WHERE "status" = 'AWAITING_INTERVENTION';
CREATE INDEX "trax_bulk_operation_user_id_e417772d" ON "trax_bulk_operation" ("user_id");
CREATE INDEX "trax_bulk_operation_follows_id_cc9cd670" ON "trax_bulk_operation" ("follows_id");
CREATE INDEX "trax_operation_status" ON "trax_bulk_operation" ("status");
CREATE INDEX "trax_operation_started" ON "trax_bulk_operation" ("started_at");
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE INDEX "trax_api_key_user_id_3ff27eff" ON "trax_api_key" ("user_id");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',54);
INSERT INTO "sqlite_sequence" VALUES('django_admin_log',0);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',28);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',60);
INSERT INTO "sqlite_sequence" VALUES('auth_group',9);
INSERT INTO "sqlite_sequence" VALUES('auth_user',3);
INSERT INTO "sqlite_sequence" VALUES('axes_accessattempt',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accesslog',0);
INSERT INTO "sqlite_sequence" VALUES('trax_bulk_batch',75);
INSERT INTO "sqlite_sequence" VALUES('trax_bulk_failure',1);
INSERT INTO "sqlite_sequence" VALUES('trax_train_restriction',1);
INSERT INTO "sqlite_sequence" VALUES('trax_run',103);
INSERT INTO "sqlite_sequence" VALUES('trax_decision',142);
INSERT INTO "sqlite_sequence" VALUES('trax_step',142);
INSERT INTO "sqlite_sequence" VALUES('trax_quota_usage',1);
INSERT INTO "sqlite_sequence" VALUES('trax_manifest',36);
INSERT INTO "sqlite_sequence" VALUES('trax_manifest_group',3);
INSERT INTO "sqlite_sequence" VALUES('trax_queue_entry',179);
INSERT INTO "sqlite_sequence" VALUES('trax_train',29);
INSERT INTO "sqlite_sequence" VALUES('auth_group_permissions',29);
INSERT INTO "sqlite_sequence" VALUES('trax_audit_entry',194);
INSERT INTO "sqlite_sequence" VALUES('auth_user_groups',4);
INSERT INTO "sqlite_sequence" VALUES('auth_user_user_permissions',1);
INSERT INTO "sqlite_sequence" VALUES('trax_api_key',3);
INSERT INTO "sqlite_sequence" VALUES('trax_dead_letter',46);
INSERT INTO "sqlite_sequence" VALUES('trax_log_line',52);
COMMIT;
