-- Trax at 7d37ec2, written by make_dump.py. Do not edit.
-- made at 2027-01-02 13:57:01
-- operation edited e30450df-0fbe-4f63-b349-1d5b91519f98
-- operation rescheduled 34d803e8-2236-4748-a891-b40d87d321df
-- operation retry-edited cca90f98-9fa1-40d2-8cc1-d590b6d24d52
-- operation edit-undone ab703709-f4a7-4cdc-8998-d22613fcc646
-- operation corrected 31765b34-9f56-4d44-9d90-5cb625dc8cbf
-- operation correction-undone 68cb3876-6655-4a1a-b00e-bba3fc855869
-- operation requeue-withdrawn e3f23e7c-5698-42b2-bd30-180aafc160b6
-- operation retry-withdrawn fc736317-d834-4c76-9ac1-de271982ec67
-- operation written-off 6b0b79c5-45ef-4c5d-8919-909667335b9e
-- operation retry-cancelled d927ea3c-6c32-4e78-8189-10776682d916
-- operation folded-shipped 469dcf2f-8052-4801-ae42-08e49b3ed771
-- operation folded e04e0115-d56c-4dbb-9f2e-2d630be67f8f
-- operation canary-passed a2ace203-6bd6-49c4-a174-40e90fd4a4ac
-- operation canary-braked 6c692d8c-5688-4402-9777-6fe5ff663f3a
-- operation half-edited 3481fab4-7c68-4f77-9bf6-b63a1dd4bca9
-- operation edit-plan fe409aaa-1545-4663-a5d0-3e543c704bbd
-- operation causes deec7d81-bcd2-4d51-a162-221f172218c0
-- operation backfill ce85cb09-6509-452e-abf3-ebcf60031357
-- operation half-backfilled fd58365e-dde6-4cea-9da9-7a018503d77a
-- operation imported-manifests 08374639-a1b6-4cd0-ab21-05eacaa4c59b
-- operation imported-jobs 7db8073b-3616-4a38-bb6d-e2af65adeb18
-- operation with-failures c7089a12-58ce-4e34-b965-d29d1d205e15
-- operation requeue 5fb72574-a2f2-4514-8805-35079db3a2aa
-- operation acknowledge eecd86ac-04f0-46e1-9120-84cdcf1af2ec
-- operation trigger 8d3ab2b6-41ee-47a5-81e6-ff366fb8e62d
-- operation bring-forward d3531799-5049-4b03-8000-fc56125c4d20
-- operation enable ed266f2b-e1a2-4c6b-8b4d-ab28815181c7
-- operation disable 2d9a8517-ef19-407a-93bd-378c5a39ecce
-- operation withdraw 1cdcf668-a85e-47cb-b2fb-99f02be53f12
-- operation host-action 0cfb3fa9-8643-48b3-a7aa-b60c3179816e
-- operation afresh 345db0a2-e359-42f7-b19e-827d5c84c23a
-- operation noted 1ca957ad-0343-4a9f-aec0-7044a3163909
-- operation paced 66b27acd-8bc1-4e2d-834e-f1da73c7ec91
-- operation undo be6e7479-9e16-4c05-9098-cfff1a298e8e
-- operation manifests-import 62dacb33-9062-4083-9306-9b2a0c47e33f
-- operation canary 69d89a26-dd21-4442-8402-e728fe5dc2bc
-- operation queue-import 46c1b9ca-2a04-43a4-827a-cf2c1d16e20c
-- operation plan aeafe676-9bae-4e76-914b-20cce9bc7743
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
INSERT INTO "auth_user" VALUES(1,'md5$1reOhODkyQgWuNdYjjtFJD$2f63e6df0e9914d9d11b91cffd18185b',NULL,0,'operator','','',1,1,'2027-01-02 13:56:52.123699','');
INSERT INTO "auth_user" VALUES(2,'md5$aoPTsdWFgcmBIyb2qo29Ri$429c0f8c8538e8ae4f194bfa866d1fb6',NULL,0,'viewer','','',1,1,'2027-01-02 13:56:52.126815','');
INSERT INTO "auth_user" VALUES(3,'md5$MTGRC0PSKgsGUD5LDYnhn1$5d866f5829e3d363ec82e0cbf66d044f',NULL,0,'leaver','','',1,1,'2027-01-02 13:56:52.128233','');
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
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2027-01-02 13:56:50.121022');
INSERT INTO "django_migrations" VALUES(2,'auth','0001_initial','2027-01-02 13:56:50.129473');
INSERT INTO "django_migrations" VALUES(3,'admin','0001_initial','2027-01-02 13:56:50.135338');
INSERT INTO "django_migrations" VALUES(4,'admin','0002_logentry_remove_auto_add','2027-01-02 13:56:50.198895');
INSERT INTO "django_migrations" VALUES(5,'admin','0003_logentry_add_action_flag_choices','2027-01-02 13:56:50.203597');
INSERT INTO "django_migrations" VALUES(6,'contenttypes','0002_remove_content_type_name','2027-01-02 13:56:50.213208');
INSERT INTO "django_migrations" VALUES(7,'auth','0002_alter_permission_name_max_length','2027-01-02 13:56:50.218628');
INSERT INTO "django_migrations" VALUES(8,'auth','0003_alter_user_email_max_length','2027-01-02 13:56:50.223737');
INSERT INTO "django_migrations" VALUES(9,'auth','0004_alter_user_username_opts','2027-01-02 13:56:50.227304');
INSERT INTO "django_migrations" VALUES(10,'auth','0005_alter_user_last_login_null','2027-01-02 13:56:50.233184');
INSERT INTO "django_migrations" VALUES(11,'auth','0006_require_contenttypes_0002','2027-01-02 13:56:50.233992');
INSERT INTO "django_migrations" VALUES(12,'auth','0007_alter_validators_add_error_messages','2027-01-02 13:56:50.237080');
INSERT INTO "django_migrations" VALUES(13,'auth','0008_alter_user_username_max_length','2027-01-02 13:56:50.241865');
INSERT INTO "django_migrations" VALUES(14,'auth','0009_alter_user_last_name_max_length','2027-01-02 13:56:50.247412');
INSERT INTO "django_migrations" VALUES(15,'auth','0010_alter_group_name_max_length','2027-01-02 13:56:50.252896');
INSERT INTO "django_migrations" VALUES(16,'auth','0011_update_proxy_permissions','2027-01-02 13:56:50.257138');
INSERT INTO "django_migrations" VALUES(17,'auth','0012_alter_user_first_name_max_length','2027-01-02 13:56:50.262514');
INSERT INTO "django_migrations" VALUES(18,'axes','0001_initial','2027-01-02 13:56:50.265242');
INSERT INTO "django_migrations" VALUES(19,'axes','0002_auto_20151217_2044','2027-01-02 13:56:50.280731');
INSERT INTO "django_migrations" VALUES(20,'axes','0003_auto_20160322_0929','2027-01-02 13:56:50.288372');
INSERT INTO "django_migrations" VALUES(21,'axes','0004_auto_20181024_1538','2027-01-02 13:56:50.293981');
INSERT INTO "django_migrations" VALUES(22,'axes','0005_remove_accessattempt_trusted','2027-01-02 13:56:50.297714');
INSERT INTO "django_migrations" VALUES(23,'axes','0006_remove_accesslog_trusted','2027-01-02 13:56:50.301242');
INSERT INTO "django_migrations" VALUES(24,'axes','0007_alter_accessattempt_unique_together','2027-01-02 13:56:50.307499');
INSERT INTO "django_migrations" VALUES(25,'axes','0008_accessfailurelog','2027-01-02 13:56:50.309975');
INSERT INTO "django_migrations" VALUES(26,'axes','0009_add_session_hash','2027-01-02 13:56:50.312509');
INSERT INTO "django_migrations" VALUES(27,'axes','0010_accessattemptexpiration','2027-01-02 13:56:50.314329');
INSERT INTO "django_migrations" VALUES(28,'operations','0001_initial','2027-01-02 13:56:50.384172');
INSERT INTO "django_migrations" VALUES(29,'manifests','0001_initial','2027-01-02 13:56:50.414243');
INSERT INTO "django_migrations" VALUES(30,'runs','0001_initial','2027-01-02 13:56:50.573665');
INSERT INTO "django_migrations" VALUES(31,'runs','0002_inputs','2027-01-02 13:56:50.586073');
INSERT INTO "django_migrations" VALUES(32,'runs','0003_was_lost','2027-01-02 13:56:50.597010');
INSERT INTO "django_migrations" VALUES(33,'operations','0002_new_columns','2027-01-02 13:56:50.758885');
INSERT INTO "django_migrations" VALUES(34,'operations','0003_fill_options','2027-01-02 13:56:50.771603');
INSERT INTO "django_migrations" VALUES(35,'operations','0004_drop_option_columns','2027-01-02 13:56:50.789500');
INSERT INTO "django_migrations" VALUES(36,'manifests','0002_inputs','2027-01-02 13:56:50.811326');
INSERT INTO "django_migrations" VALUES(37,'manifests','0003_queues_and_keys','2027-01-02 13:56:50.894522');
INSERT INTO "django_migrations" VALUES(38,'runs','0004_queues_and_keys','2027-01-02 13:56:51.013045');
INSERT INTO "django_migrations" VALUES(39,'runs','0005_canary_rank','2027-01-02 13:56:51.046694');
INSERT INTO "django_migrations" VALUES(40,'runs','0006_superseded_by','2027-01-02 13:56:51.056111');
INSERT INTO "django_migrations" VALUES(41,'runs','0007_log_lines','2027-01-02 13:56:51.066708');
INSERT INTO "django_migrations" VALUES(42,'manifests','0004_guarded_trains','2027-01-02 13:56:51.073375');
INSERT INTO "django_migrations" VALUES(43,'runs','0008_indexes_by_train','2027-01-02 13:56:51.097052');
INSERT INTO "django_migrations" VALUES(44,'deadletters','0001_initial','2027-01-02 13:56:51.110121');
INSERT INTO "django_migrations" VALUES(45,'deadletters','0002_cause_rules','2027-01-02 13:56:51.216118');
INSERT INTO "django_migrations" VALUES(46,'deadletters','0003_regroup','2027-01-02 13:56:51.228161');
INSERT INTO "django_migrations" VALUES(47,'deadletters','0004_index_by_train','2027-01-02 13:56:51.235989');
INSERT INTO "django_migrations" VALUES(48,'operations','0005_rehearsal','2027-01-02 13:56:51.249504');
INSERT INTO "django_migrations" VALUES(49,'operations','0006_canary_results','2027-01-02 13:56:51.290598');
INSERT INTO "django_migrations" VALUES(50,'operations','0007_import_reading','2027-01-02 13:56:51.298622');
INSERT INTO "django_migrations" VALUES(51,'operations','0008_resumed_by','2027-01-02 13:56:51.324917');
INSERT INTO "django_migrations" VALUES(52,'operations','0009_touched_trains','2027-01-02 13:56:51.338292');
INSERT INTO "django_migrations" VALUES(53,'sessions','0001_initial','2027-01-02 13:56:51.340977');
INSERT INTO "django_migrations" VALUES(54,'trax','0001_initial','2027-01-02 13:56:51.353445');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "trax_api_key" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL UNIQUE, "digest" varchar(64) NOT NULL UNIQUE, "created_at" datetime NOT NULL, "last_used_at" datetime NULL, "revoked_at" datetime NULL, "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trax_api_key" VALUES(1,'operator','665c28141d2c7d7200e07350bbd79029942e7a7ba8d451781f670f0946e6e78d','2027-01-02 13:56:52.143685','2027-01-02 13:56:52.392253',NULL,1);
INSERT INTO "trax_api_key" VALUES(2,'viewer','f3268e88477044f3993fd93cce16840b0ab5af7a94ac8d81487d54ad6ceea62f','2027-01-02 13:56:52.157710',NULL,NULL,2);
INSERT INTO "trax_api_key" VALUES(3,'leaver','74c16e529e84401318642e7c5fa4bd33d92d123c0d5bef47eaec2617d1003748','2027-01-02 13:56:52.171687',NULL,'2027-01-02 13:56:52.185850',3);
CREATE TABLE "trax_audit_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "actor" varchar(255) NOT NULL, "name" varchar(100) NOT NULL, "result" varchar(20) NOT NULL, "details" text NOT NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "username" text NULL, "trains" text NULL);
INSERT INTO "trax_audit_entry" VALUES(1,'2027-01-02 13:56:52.120133','cli:deploy','trax sync','OK','{"created": 9, "updated": 0, "unchanged": 0, "disabled": 0}',NULL,NULL,'["tests.upgrade.trains_2.sign_in", "trax.prune", "upgrade.charge", "upgrade.greet", "upgrade.tag"]');
INSERT INTO "trax_audit_entry" VALUES(2,'2027-01-02 13:56:52.143941','cli:deploy','trax apikey create','OK','{"key": "operator"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(3,'2027-01-02 13:56:52.157915','cli:deploy','trax apikey create','OK','{"key": "viewer"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(4,'2027-01-02 13:56:52.171884','cli:deploy','trax apikey create','OK','{"key": "leaver"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(5,'2027-01-02 13:56:52.186133','cli:deploy','trax apikey revoke','OK','{"key": "leaver"}',NULL,NULL,'[]');
INSERT INTO "trax_audit_entry" VALUES(6,'2027-01-02 13:56:52.401877','apikey:operator','createManifests','OK','{"mode": "partial", "items": 19, "created": 19, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(7,'2027-01-02 13:56:52.410915','apikey:operator','disableManifest','OK','{"id": 7, "count": 1}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(8,'2027-01-02 13:56:52.418254','apikey:operator','updateManifestGroup','OK','{"id": 2, "count": 1}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(9,'2027-01-02 13:56:52.434558','cli:deploy','trax train limit','OK','{"id": 24}',NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(10,'2027-01-02 13:56:52.451136','cli:deploy','trax train pause','OK','{"id": 14}',NULL,NULL,'["upgrade.archive"]');
INSERT INTO "trax_audit_entry" VALUES(11,'2027-01-02 13:56:53.023575','apikey:operator','triggerManifest','OK','{"id": 20, "count": 1}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(12,'2027-01-02 13:56:53.032257','apikey:operator','triggerManifest','OK','{"id": 21, "count": 1}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(13,'2027-01-02 13:56:53.214471','apikey:operator','planBulkOperation','OK','{"id": "82302f2f-da9c-419f-8c8e-33cd90d3de41", "kind": "CANCEL"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(14,'2027-01-02 13:56:53.225563','apikey:operator','confirmBulkOperation','OK','{"id": "82302f2f-da9c-419f-8c8e-33cd90d3de41", "kind": "CANCEL"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(15,'2027-01-02 13:56:53.231716','apikey:operator','bulkOperation','OK','{"id": "82302f2f-da9c-419f-8c8e-33cd90d3de41", "kind": "CANCEL", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(16,'2027-01-02 13:56:53.253445','apikey:operator','queueTrains','OK','{"mode": "partial", "items": 6, "created": 6, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.charge", "upgrade.greet", "upgrade.payroll", "upgrade.report", "upgrade.tag"]');
INSERT INTO "trax_audit_entry" VALUES(17,'2027-01-02 13:56:53.569870','apikey:operator','planBulkOperation','OK','{"id": "e30450df-0fbe-4f63-b349-1d5b91519f98", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(18,'2027-01-02 13:56:53.577180','apikey:operator','confirmBulkOperation','OK','{"id": "e30450df-0fbe-4f63-b349-1d5b91519f98", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(19,'2027-01-02 13:56:53.584686','apikey:operator','bulkOperation','OK','{"id": "e30450df-0fbe-4f63-b349-1d5b91519f98", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(20,'2027-01-02 13:56:53.605222','apikey:operator','planBulkOperation','OK','{"id": "34d803e8-2236-4748-a891-b40d87d321df", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(21,'2027-01-02 13:56:53.611905','apikey:operator','confirmBulkOperation','OK','{"id": "34d803e8-2236-4748-a891-b40d87d321df", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(22,'2027-01-02 13:56:53.618237','apikey:operator','bulkOperation','OK','{"id": "34d803e8-2236-4748-a891-b40d87d321df", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(23,'2027-01-02 13:56:53.648528','apikey:operator','planBulkOperation','OK','{"id": "cca90f98-9fa1-40d2-8cc1-d590b6d24d52", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(24,'2027-01-02 13:56:53.655022','apikey:operator','confirmBulkOperation','OK','{"id": "cca90f98-9fa1-40d2-8cc1-d590b6d24d52", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(25,'2027-01-02 13:56:53.661278','apikey:operator','bulkOperation','OK','{"id": "cca90f98-9fa1-40d2-8cc1-d590b6d24d52", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(26,'2027-01-02 13:56:53.691777','apikey:operator','planBulkOperation','OK','{"id": "bec013a8-15d2-4d2e-9359-2a818e62a5ed", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(27,'2027-01-02 13:56:53.698959','apikey:operator','confirmBulkOperation','OK','{"id": "bec013a8-15d2-4d2e-9359-2a818e62a5ed", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(28,'2027-01-02 13:56:53.705944','apikey:operator','bulkOperation','OK','{"id": "bec013a8-15d2-4d2e-9359-2a818e62a5ed", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(29,'2027-01-02 13:56:53.721953','apikey:operator','planBulkUndo','OK','{"id": "ab703709-f4a7-4cdc-8998-d22613fcc646", "kind": "UNDO", "action": "UNDO:EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(30,'2027-01-02 13:56:53.728872','apikey:operator','confirmBulkOperation','OK','{"id": "ab703709-f4a7-4cdc-8998-d22613fcc646", "kind": "UNDO", "action": "UNDO:EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(31,'2027-01-02 13:56:53.735777','apikey:operator','bulkOperation','OK','{"id": "ab703709-f4a7-4cdc-8998-d22613fcc646", "kind": "UNDO", "action": "UNDO:EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(32,'2027-01-02 13:56:53.767823','apikey:operator','planBulkOperation','OK','{"id": "fe16e28a-a702-4bc0-9468-8964a094f12b", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(33,'2027-01-02 13:56:53.774375','apikey:operator','confirmBulkOperation','OK','{"id": "fe16e28a-a702-4bc0-9468-8964a094f12b", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(34,'2027-01-02 13:56:53.781050','apikey:operator','bulkOperation','OK','{"id": "fe16e28a-a702-4bc0-9468-8964a094f12b", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(35,'2027-01-02 13:56:53.966847','apikey:operator','planBulkOperation','OK','{"id": "31765b34-9f56-4d44-9d90-5cb625dc8cbf", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(36,'2027-01-02 13:56:53.976749','apikey:operator','confirmBulkOperation','OK','{"id": "31765b34-9f56-4d44-9d90-5cb625dc8cbf", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(37,'2027-01-02 13:56:53.989939','apikey:operator','bulkOperation','OK','{"id": "31765b34-9f56-4d44-9d90-5cb625dc8cbf", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(38,'2027-01-02 13:56:54.024400','apikey:operator','planBulkOperation','OK','{"id": "42bbbf0b-5b60-4d49-96fe-42de1f2097f2", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(39,'2027-01-02 13:56:54.036667','apikey:operator','confirmBulkOperation','OK','{"id": "42bbbf0b-5b60-4d49-96fe-42de1f2097f2", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(40,'2027-01-02 13:56:54.049401','apikey:operator','bulkOperation','OK','{"id": "42bbbf0b-5b60-4d49-96fe-42de1f2097f2", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(41,'2027-01-02 13:56:54.194279','apikey:operator','planBulkOperation','OK','{"id": "6063f3ac-1b35-47dc-bc34-a9e93fb4c96b", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(42,'2027-01-02 13:56:54.202420','apikey:operator','confirmBulkOperation','OK','{"id": "6063f3ac-1b35-47dc-bc34-a9e93fb4c96b", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(43,'2027-01-02 13:56:54.210384','apikey:operator','bulkOperation','OK','{"id": "6063f3ac-1b35-47dc-bc34-a9e93fb4c96b", "kind": "EDIT", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(44,'2027-01-02 13:56:54.361897','apikey:operator','planBulkOperation','OK','{"id": "751f491b-0eb1-4b26-b116-c2702e51c77d", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(45,'2027-01-02 13:56:54.372888','apikey:operator','confirmBulkOperation','OK','{"id": "751f491b-0eb1-4b26-b116-c2702e51c77d", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(46,'2027-01-02 13:56:54.385628','apikey:operator','bulkOperation','OK','{"id": "751f491b-0eb1-4b26-b116-c2702e51c77d", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(47,'2027-01-02 13:56:54.406029','apikey:operator','planBulkUndo','OK','{"id": "68cb3876-6655-4a1a-b00e-bba3fc855869", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(48,'2027-01-02 13:56:54.412588','apikey:operator','confirmBulkOperation','OK','{"id": "68cb3876-6655-4a1a-b00e-bba3fc855869", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(49,'2027-01-02 13:56:54.420219','apikey:operator','bulkOperation','OK','{"id": "68cb3876-6655-4a1a-b00e-bba3fc855869", "kind": "UNDO", "action": "UNDO:REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(50,'2027-01-02 13:56:54.462012','apikey:operator','planBulkOperation','OK','{"id": "183b3a37-c6eb-4226-ab20-7132e22bd6b0", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(51,'2027-01-02 13:56:54.472679','apikey:operator','confirmBulkOperation','OK','{"id": "183b3a37-c6eb-4226-ab20-7132e22bd6b0", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(52,'2027-01-02 13:56:54.484214','apikey:operator','bulkOperation','OK','{"id": "183b3a37-c6eb-4226-ab20-7132e22bd6b0", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(53,'2027-01-02 13:56:54.637498','apikey:operator','planBulkOperation','OK','{"id": "3353cb73-0c2c-4dfe-addf-39c45f9d0a9c", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(54,'2027-01-02 13:56:54.648499','apikey:operator','confirmBulkOperation','OK','{"id": "3353cb73-0c2c-4dfe-addf-39c45f9d0a9c", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(55,'2027-01-02 13:56:54.660306','apikey:operator','bulkOperation','OK','{"id": "3353cb73-0c2c-4dfe-addf-39c45f9d0a9c", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(56,'2027-01-02 13:56:54.698581','apikey:operator','planBulkOperation','OK','{"id": "bcc182f4-5925-44f2-a9f4-9391501c25f1", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(57,'2027-01-02 13:56:54.709762','apikey:operator','confirmBulkOperation','OK','{"id": "bcc182f4-5925-44f2-a9f4-9391501c25f1", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(58,'2027-01-02 13:56:54.721275','apikey:operator','bulkOperation','OK','{"id": "bcc182f4-5925-44f2-a9f4-9391501c25f1", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(59,'2027-01-02 13:56:54.741993','apikey:operator','planBulkUndo','OK','{"id": "74dbfeb5-821f-47e2-bb4b-97f9d624afda", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(60,'2027-01-02 13:56:54.749876','apikey:operator','confirmBulkOperation','OK','{"id": "74dbfeb5-821f-47e2-bb4b-97f9d624afda", "kind": "UNDO", "action": "UNDO:REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(61,'2027-01-02 13:56:54.758263','apikey:operator','bulkOperation','OK','{"id": "74dbfeb5-821f-47e2-bb4b-97f9d624afda", "kind": "UNDO", "action": "UNDO:REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(62,'2027-01-02 13:56:54.769739','apikey:operator','planBulkOperation','OK','{"id": "983f32d2-5d16-4255-bf3e-682178940d63", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(63,'2027-01-02 13:56:54.781065','apikey:operator','confirmBulkOperation','OK','{"id": "983f32d2-5d16-4255-bf3e-682178940d63", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(64,'2027-01-02 13:56:54.792847','apikey:operator','bulkOperation','OK','{"id": "983f32d2-5d16-4255-bf3e-682178940d63", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(65,'2027-01-02 13:56:54.830600','apikey:operator','planBulkOperation','OK','{"id": "d1bdcf5e-c15f-4fc3-9793-e8518517ed85", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(66,'2027-01-02 13:56:54.840839','apikey:operator','confirmBulkOperation','OK','{"id": "d1bdcf5e-c15f-4fc3-9793-e8518517ed85", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(67,'2027-01-02 13:56:54.851024','apikey:operator','bulkOperation','OK','{"id": "d1bdcf5e-c15f-4fc3-9793-e8518517ed85", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(68,'2027-01-02 13:56:54.980414','apikey:operator','planBulkOperation','OK','{"id": "e3f23e7c-5698-42b2-bd30-180aafc160b6", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(69,'2027-01-02 13:56:54.987668','apikey:operator','confirmBulkOperation','OK','{"id": "e3f23e7c-5698-42b2-bd30-180aafc160b6", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(70,'2027-01-02 13:56:54.995344','apikey:operator','bulkOperation','OK','{"id": "e3f23e7c-5698-42b2-bd30-180aafc160b6", "kind": "WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(71,'2027-01-02 13:56:55.025842','apikey:operator','planBulkOperation','OK','{"id": "fc736317-d834-4c76-9ac1-de271982ec67", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(72,'2027-01-02 13:56:55.032935','apikey:operator','confirmBulkOperation','OK','{"id": "fc736317-d834-4c76-9ac1-de271982ec67", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(73,'2027-01-02 13:56:55.040609','apikey:operator','bulkOperation','OK','{"id": "fc736317-d834-4c76-9ac1-de271982ec67", "kind": "WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(74,'2027-01-02 13:56:55.057573','apikey:operator','planBulkOperation','OK','{"id": "90de0f14-4d2e-4e95-a116-7ec8dcb27fcc", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(75,'2027-01-02 13:56:55.065160','apikey:operator','confirmBulkOperation','OK','{"id": "90de0f14-4d2e-4e95-a116-7ec8dcb27fcc", "kind": "WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(76,'2027-01-02 13:56:55.072653','apikey:operator','bulkOperation','OK','{"id": "90de0f14-4d2e-4e95-a116-7ec8dcb27fcc", "kind": "WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(77,'2027-01-02 13:56:55.088014','apikey:operator','planBulkUndo','OK','{"id": "f06d7fa6-6cde-4363-a614-d665548f13e9", "kind": "UNDO", "action": "UNDO:WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(78,'2027-01-02 13:56:55.095122','apikey:operator','confirmBulkOperation','OK','{"id": "f06d7fa6-6cde-4363-a614-d665548f13e9", "kind": "UNDO", "action": "UNDO:WITHDRAW"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(79,'2027-01-02 13:56:55.102156','apikey:operator','bulkOperation','OK','{"id": "f06d7fa6-6cde-4363-a614-d665548f13e9", "kind": "UNDO", "action": "UNDO:WITHDRAW", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(80,'2027-01-02 13:56:55.151512','apikey:operator','planBulkOperation','OK','{"id": "6b0b79c5-45ef-4c5d-8919-909667335b9e", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(81,'2027-01-02 13:56:55.159003','apikey:operator','confirmBulkOperation','OK','{"id": "6b0b79c5-45ef-4c5d-8919-909667335b9e", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(82,'2027-01-02 13:56:55.165797','apikey:operator','bulkOperation','OK','{"id": "6b0b79c5-45ef-4c5d-8919-909667335b9e", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(83,'2027-01-02 13:56:55.193445','apikey:operator','planBulkOperation','OK','{"id": "d927ea3c-6c32-4e78-8189-10776682d916", "kind": "CANCEL"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(84,'2027-01-02 13:56:55.199960','apikey:operator','confirmBulkOperation','OK','{"id": "d927ea3c-6c32-4e78-8189-10776682d916", "kind": "CANCEL"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(85,'2027-01-02 13:56:55.206223','apikey:operator','bulkOperation','OK','{"id": "d927ea3c-6c32-4e78-8189-10776682d916", "kind": "CANCEL", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(86,'2027-01-02 13:56:55.230422','apikey:operator','requeueExecution','OK','{"id": 93, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(87,'2027-01-02 13:56:55.236699','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(88,'2027-01-02 13:56:55.245012','apikey:operator','triggerManifest','OK','{"id": 94, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(89,'2027-01-02 13:56:55.265224','apikey:operator','triggerManifest','OK','{"id": 95, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(90,'2027-01-02 13:56:55.397053','apikey:operator','planBulkOperation','OK','{"id": "469dcf2f-8052-4801-ae42-08e49b3ed771", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(91,'2027-01-02 13:56:55.408736','apikey:operator','confirmBulkOperation','OK','{"id": "469dcf2f-8052-4801-ae42-08e49b3ed771", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(92,'2027-01-02 13:56:55.422648','apikey:operator','bulkOperation','OK','{"id": "469dcf2f-8052-4801-ae42-08e49b3ed771", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(93,'2027-01-02 13:56:55.448546','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(94,'2027-01-02 13:56:55.455034','apikey:operator','triggerManifest','OK','{"id": 97, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(95,'2027-01-02 13:56:55.475718','apikey:operator','triggerManifest','OK','{"id": 98, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(96,'2027-01-02 13:56:55.498822','apikey:operator','planBulkOperation','OK','{"id": "e04e0115-d56c-4dbb-9f2e-2d630be67f8f", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(97,'2027-01-02 13:56:55.509504','apikey:operator','confirmBulkOperation','OK','{"id": "e04e0115-d56c-4dbb-9f2e-2d630be67f8f", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(98,'2027-01-02 13:56:55.522334','apikey:operator','bulkOperation','OK','{"id": "e04e0115-d56c-4dbb-9f2e-2d630be67f8f", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(99,'2027-01-02 13:56:55.535169','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(100,'2027-01-02 13:56:55.542251','apikey:operator','triggerManifest','OK','{"id": 100, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(101,'2027-01-02 13:56:55.553984','apikey:operator','triggerManifest','OK','{"id": 101, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(102,'2027-01-02 13:56:55.568435','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(103,'2027-01-02 13:56:55.576573','apikey:operator','triggerManifest','OK','{"id": 102, "count": 1}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(104,'2027-01-02 13:56:55.617606','apikey:operator','deleteManifests','OK','{"mode": "partial", "items": 1, "created": 0, "existing": 0, "updated": 0, "deleted": 1, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(105,'2027-01-02 13:56:55.762731','apikey:operator','planBulkOperation','OK','{"id": "a2ace203-6bd6-49c4-a174-40e90fd4a4ac", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(106,'2027-01-02 13:56:55.773838','apikey:operator','confirmBulkOperation','OK','{"id": "a2ace203-6bd6-49c4-a174-40e90fd4a4ac", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(107,'2027-01-02 13:56:56.487543','apikey:operator','bulkOperation','OK','{"id": "a2ace203-6bd6-49c4-a174-40e90fd4a4ac", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(108,'2027-01-02 13:56:56.530388','apikey:operator','planBulkOperation','OK','{"id": "6c692d8c-5688-4402-9777-6fe5ff663f3a", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(109,'2027-01-02 13:56:56.541022','apikey:operator','confirmBulkOperation','OK','{"id": "6c692d8c-5688-4402-9777-6fe5ff663f3a", "kind": "REQUEUE"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(110,'2027-01-02 13:56:57.168163','apikey:operator','planBulkOperation','OK','{"id": "3481fab4-7c68-4f77-9bf6-b63a1dd4bca9", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(111,'2027-01-02 13:56:57.175421','apikey:operator','confirmBulkOperation','OK','{"id": "3481fab4-7c68-4f77-9bf6-b63a1dd4bca9", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(112,'2027-01-02 13:56:57.191850','apikey:operator','pauseBulkOperation','OK','{"id": "3481fab4-7c68-4f77-9bf6-b63a1dd4bca9", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(113,'2027-01-02 13:56:57.210666','apikey:operator','planBulkOperation','OK','{"id": "fe409aaa-1545-4663-a5d0-3e543c704bbd", "kind": "EDIT"}',1,'operator','["upgrade.ship"]');
INSERT INTO "trax_audit_entry" VALUES(114,'2027-01-02 13:56:57.267733','cli:deploy','trax train rate','OK','{"id": 23}',NULL,NULL,'["upgrade.post"]');
INSERT INTO "trax_audit_entry" VALUES(115,'2027-01-02 13:56:57.335010','apikey:operator','planBulkOperation','OK','{"id": "deec7d81-bcd2-4d51-a162-221f172218c0", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.upload"]');
INSERT INTO "trax_audit_entry" VALUES(116,'2027-01-02 13:56:57.341844','apikey:operator','confirmBulkOperation','OK','{"id": "deec7d81-bcd2-4d51-a162-221f172218c0", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.upload"]');
INSERT INTO "trax_audit_entry" VALUES(117,'2027-01-02 13:56:57.352229','apikey:operator','bulkOperation','OK','{"id": "deec7d81-bcd2-4d51-a162-221f172218c0", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.upload"]');
INSERT INTO "trax_audit_entry" VALUES(118,'2027-01-02 13:56:57.553076','apikey:operator','planBulkAction','OK','{"id": "ce85cb09-6509-452e-abf3-ebcf60031357", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(119,'2027-01-02 13:56:57.559354','apikey:operator','confirmBulkOperation','OK','{"id": "ce85cb09-6509-452e-abf3-ebcf60031357", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(120,'2027-01-02 13:56:57.573249','apikey:operator','bulkOperation','OK','{"id": "ce85cb09-6509-452e-abf3-ebcf60031357", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(121,'2027-01-02 13:56:57.590745','apikey:operator','planBulkAction','OK','{"id": "fd58365e-dde6-4cea-9da9-7a018503d77a", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(122,'2027-01-02 13:56:57.596389','apikey:operator','confirmBulkOperation','OK','{"id": "fd58365e-dde6-4cea-9da9-7a018503d77a", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(123,'2027-01-02 13:56:57.607807','apikey:operator','pauseBulkOperation','OK','{"id": "fd58365e-dde6-4cea-9da9-7a018503d77a", "kind": "CUSTOM", "action": "CUSTOM:auth.group:rename"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(124,'2027-01-02 13:56:57.613632','apikey:operator','createManifests','OK','{"mode": "partial", "items": 1, "created": 1, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(125,'2027-01-02 13:56:57.672840','apikey:operator','import manifests','OK','{"id": "08374639-a1b6-4cd0-ab21-05eacaa4c59b", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(126,'2027-01-02 13:56:57.688339','apikey:operator','confirmBulkOperation','OK','{"id": "08374639-a1b6-4cd0-ab21-05eacaa4c59b", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(127,'2027-01-02 13:56:57.697407','apikey:operator','bulkOperation','OK','{"id": "08374639-a1b6-4cd0-ab21-05eacaa4c59b", "kind": "IMPORT", "action": "IMPORT:manifests", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(128,'2027-01-02 13:56:57.713142','apikey:operator','import queue','OK','{"id": "7db8073b-3616-4a38-bb6d-e2af65adeb18", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(129,'2027-01-02 13:56:57.719667','apikey:operator','confirmBulkOperation','OK','{"id": "7db8073b-3616-4a38-bb6d-e2af65adeb18", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(130,'2027-01-02 13:56:57.734996','apikey:operator','bulkOperation','OK','{"id": "7db8073b-3616-4a38-bb6d-e2af65adeb18", "kind": "IMPORT", "action": "IMPORT:workQueue", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(131,'2027-01-02 13:56:57.861232','apikey:operator','import queue','OK','{"id": "83562129-7d24-4f6a-945d-3ca818f328e4", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(132,'2027-01-02 13:56:57.867376','apikey:operator','confirmBulkOperation','OK','{"id": "83562129-7d24-4f6a-945d-3ca818f328e4", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(133,'2027-01-02 13:56:57.880668','apikey:operator','bulkOperation','OK','{"id": "83562129-7d24-4f6a-945d-3ca818f328e4", "kind": "IMPORT", "action": "IMPORT:workQueue", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(134,'2027-01-02 13:56:57.899103','apikey:operator','planBulkUndo','OK','{"id": "60a6b97b-a32b-4b28-864e-2b7610f63543", "kind": "UNDO", "action": "UNDO:IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(135,'2027-01-02 13:56:57.907089','apikey:operator','confirmBulkOperation','OK','{"id": "60a6b97b-a32b-4b28-864e-2b7610f63543", "kind": "UNDO", "action": "UNDO:IMPORT:workQueue"}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(136,'2027-01-02 13:56:57.922457','apikey:operator','bulkOperation','OK','{"id": "60a6b97b-a32b-4b28-864e-2b7610f63543", "kind": "UNDO", "action": "UNDO:IMPORT:workQueue", "status": "FINISHED", "total": 3, "done": 3, "changed": 3, "failed": 0}',1,'operator','["upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(137,'2027-01-02 13:56:57.935267','apikey:operator','planBulkOperation','OK','{"id": "bb68f47d-f275-4a9f-9ef6-3477c5de7db9", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(138,'2027-01-02 13:56:57.946774','apikey:operator','confirmBulkOperation','OK','{"id": "bb68f47d-f275-4a9f-9ef6-3477c5de7db9", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(139,'2027-01-02 13:56:57.958464','apikey:operator','bulkOperation','OK','{"id": "bb68f47d-f275-4a9f-9ef6-3477c5de7db9", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(140,'2027-01-02 13:56:57.972538','apikey:operator','planBulkOperation','OK','{"id": "b6da905d-629a-4e57-aba4-adf25a3b6e24", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(141,'2027-01-02 13:56:57.980203','apikey:operator','confirmBulkOperation','OK','{"id": "b6da905d-629a-4e57-aba4-adf25a3b6e24", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(142,'2027-01-02 13:56:57.987147','apikey:operator','bulkOperation','OK','{"id": "b6da905d-629a-4e57-aba4-adf25a3b6e24", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(143,'2027-01-02 13:56:58.003874','apikey:operator','planBulkOperation','OK','{"id": "c7089a12-58ce-4e34-b965-d29d1d205e15", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(144,'2027-01-02 13:56:58.016237','apikey:operator','confirmBulkOperation','OK','{"id": "c7089a12-58ce-4e34-b965-d29d1d205e15", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(145,'2027-01-02 13:56:58.029791','apikey:operator','bulkOperation','OK','{"id": "c7089a12-58ce-4e34-b965-d29d1d205e15", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 1, "changed": 1, "failed": 1}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(146,'2027-01-02 13:56:58.048429','apikey:operator','planBulkUndo','OK','{"id": "cd2b7a96-9cae-4ea0-a394-8484209faf6b", "kind": "UNDO", "action": "UNDO:ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(147,'2027-01-02 13:56:58.055779','apikey:operator','confirmBulkOperation','OK','{"id": "cd2b7a96-9cae-4ea0-a394-8484209faf6b", "kind": "UNDO", "action": "UNDO:ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(148,'2027-01-02 13:56:58.063938','apikey:operator','bulkOperation','OK','{"id": "cd2b7a96-9cae-4ea0-a394-8484209faf6b", "kind": "UNDO", "action": "UNDO:ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(149,'2027-01-02 13:56:58.084048','apikey:operator','planBulkOperation','OK','{"id": "5fb72574-a2f2-4514-8805-35079db3a2aa", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(150,'2027-01-02 13:56:58.095216','apikey:operator','confirmBulkOperation','OK','{"id": "5fb72574-a2f2-4514-8805-35079db3a2aa", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(151,'2027-01-02 13:56:58.106713','apikey:operator','bulkOperation','OK','{"id": "5fb72574-a2f2-4514-8805-35079db3a2aa", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(152,'2027-01-02 13:56:58.232453','apikey:operator','planBulkOperation','OK','{"id": "eecd86ac-04f0-46e1-9120-84cdcf1af2ec", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(153,'2027-01-02 13:56:58.239622','apikey:operator','confirmBulkOperation','OK','{"id": "eecd86ac-04f0-46e1-9120-84cdcf1af2ec", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(154,'2027-01-02 13:56:58.247427','apikey:operator','bulkOperation','OK','{"id": "eecd86ac-04f0-46e1-9120-84cdcf1af2ec", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(155,'2027-01-02 13:56:58.259966','apikey:operator','planBulkOperation','OK','{"id": "8d3ab2b6-41ee-47a5-81e6-ff366fb8e62d", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(156,'2027-01-02 13:56:58.271044','apikey:operator','confirmBulkOperation','OK','{"id": "8d3ab2b6-41ee-47a5-81e6-ff366fb8e62d", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(157,'2027-01-02 13:56:58.282739','apikey:operator','bulkOperation','OK','{"id": "8d3ab2b6-41ee-47a5-81e6-ff366fb8e62d", "kind": "TRIGGER", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(158,'2027-01-02 13:56:58.297333','apikey:operator','planBulkOperation','OK','{"id": "d3531799-5049-4b03-8000-fc56125c4d20", "kind": "TRIGGER"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(159,'2027-01-02 13:56:58.306977','apikey:operator','confirmBulkOperation','OK','{"id": "d3531799-5049-4b03-8000-fc56125c4d20", "kind": "TRIGGER"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(160,'2027-01-02 13:56:58.317320','apikey:operator','bulkOperation','OK','{"id": "d3531799-5049-4b03-8000-fc56125c4d20", "kind": "TRIGGER", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(161,'2027-01-02 13:56:58.330893','apikey:operator','planBulkOperation','OK','{"id": "ed266f2b-e1a2-4c6b-8b4d-ab28815181c7", "kind": "ENABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(162,'2027-01-02 13:56:58.336813','apikey:operator','confirmBulkOperation','OK','{"id": "ed266f2b-e1a2-4c6b-8b4d-ab28815181c7", "kind": "ENABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(163,'2027-01-02 13:56:58.342936','apikey:operator','bulkOperation','OK','{"id": "ed266f2b-e1a2-4c6b-8b4d-ab28815181c7", "kind": "ENABLE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(164,'2027-01-02 13:56:58.354212','apikey:operator','planBulkOperation','OK','{"id": "2d9a8517-ef19-407a-93bd-378c5a39ecce", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(165,'2027-01-02 13:56:58.361753','apikey:operator','confirmBulkOperation','OK','{"id": "2d9a8517-ef19-407a-93bd-378c5a39ecce", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(166,'2027-01-02 13:56:58.368614','apikey:operator','bulkOperation','OK','{"id": "2d9a8517-ef19-407a-93bd-378c5a39ecce", "kind": "DISABLE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(167,'2027-01-02 13:56:58.379263','apikey:operator','planBulkOperation','OK','{"id": "1cdcf668-a85e-47cb-b2fb-99f02be53f12", "kind": "WITHDRAW"}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(168,'2027-01-02 13:56:58.386055','apikey:operator','confirmBulkOperation','OK','{"id": "1cdcf668-a85e-47cb-b2fb-99f02be53f12", "kind": "WITHDRAW"}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(169,'2027-01-02 13:56:58.393496','apikey:operator','bulkOperation','OK','{"id": "1cdcf668-a85e-47cb-b2fb-99f02be53f12", "kind": "WITHDRAW", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator','["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(170,'2027-01-02 13:56:58.406323','apikey:operator','confirmBulkOperation','OK','{"id": "0cfb3fa9-8643-48b3-a7aa-b60c3179816e", "kind": "CUSTOM", "action": "CUSTOM:auth.group:upgrade.greet"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(171,'2027-01-02 13:56:58.417412','apikey:operator','bulkOperation','OK','{"id": "0cfb3fa9-8643-48b3-a7aa-b60c3179816e", "kind": "CUSTOM", "action": "CUSTOM:auth.group:upgrade.greet", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(172,'2027-01-02 13:56:58.431894','apikey:operator','planBulkOperation','OK','{"id": "e47c5bcf-322e-4053-8118-b696804823fe", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(173,'2027-01-02 13:56:58.441945','apikey:operator','confirmBulkOperation','OK','{"id": "e47c5bcf-322e-4053-8118-b696804823fe", "kind": "TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(174,'2027-01-02 13:56:58.574918','apikey:operator','bulkOperation','OK','{"id": "e47c5bcf-322e-4053-8118-b696804823fe", "kind": "TRIGGER", "status": "FINISHED", "total": 4, "done": 4, "changed": 4, "failed": 0}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(175,'2027-01-02 13:56:58.590749','apikey:operator','planBulkOperation','OK','{"id": "345db0a2-e359-42f7-b19e-827d5c84c23a", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(176,'2027-01-02 13:56:58.600474','apikey:operator','planBulkOperation','OK','{"id": "1ca957ad-0343-4a9f-aec0-7044a3163909", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(177,'2027-01-02 13:56:58.610499','apikey:operator','planBulkOperation','OK','{"id": "66b27acd-8bc1-4e2d-834e-f1da73c7ec91", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(178,'2027-01-02 13:56:58.624021','apikey:operator','planBulkUndo','OK','{"id": "be6e7479-9e16-4c05-9098-cfff1a298e8e", "kind": "UNDO", "action": "UNDO:TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(179,'2027-01-02 13:56:58.637178','apikey:operator','import manifests','OK','{"id": "62dacb33-9062-4083-9306-9b2a0c47e33f", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(180,'2027-01-02 13:56:58.644055','apikey:operator','confirmBulkOperation','OK','{"id": "345db0a2-e359-42f7-b19e-827d5c84c23a", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(181,'2027-01-02 13:56:58.659696','apikey:operator','pauseBulkOperation','OK','{"id": "345db0a2-e359-42f7-b19e-827d5c84c23a", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(182,'2027-01-02 13:56:58.670077','apikey:operator','confirmBulkOperation','OK','{"id": "1ca957ad-0343-4a9f-aec0-7044a3163909", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(183,'2027-01-02 13:56:58.681521','apikey:operator','pauseBulkOperation','OK','{"id": "1ca957ad-0343-4a9f-aec0-7044a3163909", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(184,'2027-01-02 13:56:58.688273','apikey:operator','confirmBulkOperation','OK','{"id": "66b27acd-8bc1-4e2d-834e-f1da73c7ec91", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(185,'2027-01-02 13:56:58.698821','apikey:operator','pauseBulkOperation','OK','{"id": "66b27acd-8bc1-4e2d-834e-f1da73c7ec91", "kind": "DISABLE"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(186,'2027-01-02 13:56:58.705493','apikey:operator','confirmBulkOperation','OK','{"id": "be6e7479-9e16-4c05-9098-cfff1a298e8e", "kind": "UNDO", "action": "UNDO:TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(187,'2027-01-02 13:56:58.717247','apikey:operator','pauseBulkOperation','OK','{"id": "be6e7479-9e16-4c05-9098-cfff1a298e8e", "kind": "UNDO", "action": "UNDO:TRIGGER"}',1,'operator','["upgrade.greet"]');
INSERT INTO "trax_audit_entry" VALUES(188,'2027-01-02 13:56:58.723286','apikey:operator','confirmBulkOperation','OK','{"id": "62dacb33-9062-4083-9306-9b2a0c47e33f", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(189,'2027-01-02 13:56:58.735683','apikey:operator','pauseBulkOperation','OK','{"id": "62dacb33-9062-4083-9306-9b2a0c47e33f", "kind": "IMPORT", "action": "IMPORT:manifests"}',1,'operator',NULL);
INSERT INTO "trax_audit_entry" VALUES(190,'2027-01-02 13:56:58.743565','apikey:operator','planBulkOperation','OK','{"id": "69d89a26-dd21-4442-8402-e728fe5dc2bc", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(191,'2027-01-02 13:56:58.753043','apikey:operator','confirmBulkOperation','OK','{"id": "69d89a26-dd21-4442-8402-e728fe5dc2bc", "kind": "REQUEUE"}',1,'operator','["upgrade.charge"]');
INSERT INTO "trax_audit_entry" VALUES(192,'2027-01-02 13:56:58.792139','apikey:operator','import queue','OK','{"id": "46c1b9ca-2a04-43a4-827a-cf2c1d16e20c", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.charge", "upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(193,'2027-01-02 13:56:58.798136','apikey:operator','confirmBulkOperation','OK','{"id": "46c1b9ca-2a04-43a4-827a-cf2c1d16e20c", "kind": "IMPORT", "action": "IMPORT:workQueue"}',1,'operator','["upgrade.charge", "upgrade.report"]');
INSERT INTO "trax_audit_entry" VALUES(194,'2027-01-02 13:56:58.923753','apikey:operator','planBulkOperation','OK','{"id": "aeafe676-9bae-4e76-914b-20cce9bc7743", "kind": "ACKNOWLEDGE"}',1,'operator','["upgrade.charge"]');
CREATE TABLE "trax_bulk_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "start" integer unsigned NOT NULL CHECK ("start" >= 0), "keys" text NOT NULL, "payloads" text NOT NULL, "changes" text NOT NULL, "operation_id" char(32) NOT NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_batch_start" UNIQUE ("operation_id", "start"));
INSERT INTO "trax_bulk_batch" VALUES(1,0,'[22]','','[]','82302f2fda9c419f8c8e33cd90d3de41');
INSERT INTO "trax_bulk_batch" VALUES(2,0,'[58]','','[[58,[["{\"name\": \"edited\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,7,"2027-01-02T13:56:53.442560Z"],"2ae35a6c6f984cdb"]]]','e30450df0fbe4f63b3491d5b91519f98');
INSERT INTO "trax_bulk_batch" VALUES(3,0,'[59]','','[[59,[["{\"name\": \"rescheduled\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,8,"2027-01-02T13:56:53.591378Z"],"56040061f199b440"]]]','34d803e822364748a891b40d87d321df');
INSERT INTO "trax_bulk_batch" VALUES(4,0,'[61]','','[[61,[["{\"name\": \"retry-edited\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,39,9,"2027-01-02T14:49:25.050695Z"],"afc7cf784093f789"]]]','cca90f989fa140d28cc1d590b6d24d52');
INSERT INTO "trax_bulk_batch" VALUES(5,0,'[63]','','[[63,[["{\"name\": \"edit-undone\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,40,10,"2027-01-02T14:48:40.324088Z"],"fd5a4306153dc933"]]]','bec013a815d24d2e93592a818e62a5ed');
INSERT INTO "trax_bulk_batch" VALUES(6,0,'[63]','[[["{\"name\": \"edit-undone\", \"weight\": 1, \"token\": \"**********\"}", "{\"set\": [\"name\", \"token\"]}", null, 40, 10, "2027-01-02T14:48:40.324088Z"], "fd5a4306153dc933"]]','[]','ab703709f4a74cdc8998d22613fcc646');
INSERT INTO "trax_bulk_batch" VALUES(7,0,'[65]','','[[65,[["{\"name\": \"edited-shipped\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,41,11,"2027-01-02T14:53:19.276329Z"],"c50bf7d8198acbc0"]]]','fe16e28aa7024bc094688964a094f12b');
INSERT INTO "trax_bulk_batch" VALUES(8,0,'[18]','','[[18,68]]','31765b349f564d449d905cb625dc8cbf');
INSERT INTO "trax_bulk_batch" VALUES(9,0,'[19]','','[[19,70]]','42bbbf0b5b604d4996fe42de1f2097f2');
INSERT INTO "trax_bulk_batch" VALUES(10,0,'[71]','','[[71,[["{\"name\": \"corrected-shipped\", \"weight\": 7, \"token\": \"**********\"}","",null,46,13,"2027-01-02T14:45:10.568350Z"],"3aa51a1bae570d03"]]]','6063f3ac1b3547dcbc34a9e93fb4c96b');
INSERT INTO "trax_bulk_batch" VALUES(11,0,'[20]','','[[20,73]]','751f491b0eb14b26b116c2702e51c77d');
INSERT INTO "trax_bulk_batch" VALUES(12,0,'[20]','[73]','[]','68cb387666554a1ab00ebba3fc855869');
INSERT INTO "trax_bulk_batch" VALUES(13,0,'[21]','','[[21,76]]','183b3a37c6eb4226ab207132e22bd6b0');
INSERT INTO "trax_bulk_batch" VALUES(14,0,'[22]','','[[22,79]]','3353cb730c2c4dfeaddf39c45f9d0a9c');
INSERT INTO "trax_bulk_batch" VALUES(15,0,'[24]','','[[24,81]]','bcc182f4592544f2a9f49391501c25f1');
INSERT INTO "trax_bulk_batch" VALUES(16,0,'[24]','[81]','[]','74dbfeb5821f47e2bb4b97f9d624afda');
INSERT INTO "trax_bulk_batch" VALUES(17,0,'[24]','','[[24,82]]','983f32d25d164255bf3e682178940d63');
INSERT INTO "trax_bulk_batch" VALUES(18,0,'[25]','','[[25,84]]','d1bdcf5ec15f4fc39793e8518517ed85');
INSERT INTO "trax_bulk_batch" VALUES(19,0,'[84]','','[[84,["2027-01-02T13:56:54.993090Z",1]]]','e3f23e7c569842b2bd30180aafc160b6');
INSERT INTO "trax_bulk_batch" VALUES(20,0,'[86]','','[[86,["2027-01-02T13:56:55.038525Z",0]]]','fc736317d8344c769ac1de271982ec67');
INSERT INTO "trax_bulk_batch" VALUES(21,0,'[87]','','[[87,["2027-01-02T13:56:55.070563Z",0]]]','90de0f144d2e4e95a1167ec8dcb27fcc');
INSERT INTO "trax_bulk_batch" VALUES(22,0,'[87]','[["2027-01-02T13:56:55.070563Z", 0]]','[]','f06d7fa66cde4363a614d665548f13e9');
INSERT INTO "trax_bulk_batch" VALUES(23,0,'[26]','','[[26,"2027-01-02T13:56:55.164078Z"]]','6b0b79c545ef4c5d8919909667335b9e');
INSERT INTO "trax_bulk_batch" VALUES(24,0,'[62]','','[]','d927ea3c6c324e78818910776682d916');
INSERT INTO "trax_bulk_batch" VALUES(25,0,'[27,28]','','[[27,96],[28,96]]','469dcf2f80524801ae4208e49b3ed771');
INSERT INTO "trax_bulk_batch" VALUES(26,0,'[29,30]','','[[29,99],[30,99]]','e04e0115d56c4dbb9f2e2d630be67f8f');
INSERT INTO "trax_bulk_batch" VALUES(27,0,'[31,32]','','[[31,106],[32,107]]','a2ace2036bd649c4a17440e90fd4a4ac');
INSERT INTO "trax_bulk_batch" VALUES(28,0,'[33,34]','','[[33,110]]','6c692d8c5688440297776fe5ff663f3a');
INSERT INTO "trax_bulk_batch" VALUES(29,0,'[111,112]','','[[111,[["{\"name\": \"half-edited-1\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,32,"2027-01-02T13:56:57.146880Z"],"52845fd8769204dc"]],[112,[["{\"name\": \"half-edited-2\", \"weight\": 1, \"token\": \"**********\"}","{\"set\": [\"name\", \"token\"]}",null,null,33,"2027-01-02T13:56:57.147896Z"],"6cde8f3ba5672af9"]]]','3481fab47c684f779bf6b63a1dd4bca9');
INSERT INTO "trax_bulk_batch" VALUES(30,2,'[113]','','[]','3481fab47c684f779bf6b63a1dd4bca9');
INSERT INTO "trax_bulk_batch" VALUES(31,0,'[114]','','[]','fe409aaa15454663a5d03e543c704bbd');
INSERT INTO "trax_bulk_batch" VALUES(32,0,'[40,41]','','[[40,"2027-01-02T13:56:57.346295Z"],[41,"2027-01-02T13:56:57.346295Z"]]','deec7d81bcd24d51a162221f172218c0');
INSERT INTO "trax_bulk_batch" VALUES(33,2,'[44]','','[[44,"2027-01-02T13:56:57.350693Z"]]','deec7d81bcd24d51a162221f172218c0');
INSERT INTO "trax_bulk_batch" VALUES(34,0,'[4,5]','','[[4,[{"name":"str:team-1"},"f67c51ed2cc6f24b6e937f4a20c88101"]],[5,[{"name":"str:team-2"},"18db49fcec1c838e23a728b6bd2016a7"]]]','ce85cb096509452eabf3ebcf60031357');
INSERT INTO "trax_bulk_batch" VALUES(35,2,'[6]','','[[6,[{"name":"str:team-3"},"4614a6e8ed1685a5a5570e81cc6912f2"]]]','ce85cb096509452eabf3ebcf60031357');
INSERT INTO "trax_bulk_batch" VALUES(36,0,'[7,8]','','[[7,[{"name":"str:crew-1"},"ac453985472c2e8a3f567a4016277300"]],[8,[{"name":"str:crew-2"},"029ecd9822edc563864f9446b366a081"]]]','fd58365edde64cea9da97a018503d77a');
INSERT INTO "trax_bulk_batch" VALUES(37,2,'[9]','','[]','fd58365edde64cea9da97a018503d77a');
INSERT INTO "trax_bulk_batch" VALUES(38,0,'[2,3]','[["created", "created-by-import", {"train_name": "upgrade.report", "input": "{\"name\": \"created\", \"pages\": 1, \"request\": \"0fa27e0c-abf4-4253-990b-7df817d588ee\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3, "group": "default", "fingerprint": "6767099b6e56ce855495f2ee07e3aee8"}], ["changed", "changed-by-import", 33, 1, {"input": "{\"name\": \"before\", \"pages\": 1, \"request\": \"d2b54185-25fd-4ca1-84d5-60142190f2dc\"}", "priority": 0}, {"input": "{\"name\": \"after\", \"pages\": 1, \"request\": \"d2b54185-25fd-4ca1-84d5-60142190f2dc\"}", "priority": 8}]]','[[2,[34,[1,null,null,false]]],[3,[33,[2,{"input":"{\"name\": \"before\", \"pages\": 1, \"request\": \"d2b54185-25fd-4ca1-84d5-60142190f2dc\"}","priority":0},null,false]]]]','08374639a1b64cd0ab2105eacaa4c59b');
INSERT INTO "trax_bulk_batch" VALUES(39,0,'[2,3]','[["created", "imported-1", {"fingerprint": "b15423a5c6022c9de8b4a13be0b3e712", "train_name": "upgrade.report", "input": "{\"name\": \"one\", \"pages\": 1, \"request\": \"2b93dbef-580a-4bf8-b88b-3618ce81c33a\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}], ["created", "imported-2", {"fingerprint": "fee817f31f25128f68a1b92e3ffd2e71", "train_name": "upgrade.report", "input": "{\"name\": \"two\", \"pages\": 1, \"request\": \"af615d35-d0ca-4ce1-b416-85ebed77ac03\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[2,[159,"204c1727829e285d7a9ba0cbb268f985"]],[3,[160,"7a366058b974e273074564953d4b45f8"]]]','7db8073b36164a38bb6de2af65adeb18');
INSERT INTO "trax_bulk_batch" VALUES(40,2,'[4]','[["created", "imported-3", {"fingerprint": "f39afa70d2cfa20eb60b912170606553", "train_name": "upgrade.report", "input": "{\"name\": \"three\", \"pages\": 1, \"request\": \"4d11585e-897c-4a15-bcfb-5c78a312f781\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[4,[161,"1ec9c8922d44432eeda13fa3e20aefde"]]]','7db8073b36164a38bb6de2af65adeb18');
INSERT INTO "trax_bulk_batch" VALUES(41,0,'[2,3]','[["created", "unimported-1", {"fingerprint": "b15423a5c6022c9de8b4a13be0b3e712", "train_name": "upgrade.report", "input": "{\"name\": \"one\", \"pages\": 1, \"request\": \"a6d1afee-2bc2-4db9-8ac0-68cf171e75e3\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}], ["created", "unimported-2", {"fingerprint": "fee817f31f25128f68a1b92e3ffd2e71", "train_name": "upgrade.report", "input": "{\"name\": \"two\", \"pages\": 1, \"request\": \"fc4bd426-2f29-4e41-8a9b-84465266ea11\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[2,[162,"e401cce6ed4161ebf795caf3a633241c"]],[3,[163,"31adf103cfb36d4c6f4c6aff42c03bdc"]]]','835621297d244f6a945d3ca818f328e4');
INSERT INTO "trax_bulk_batch" VALUES(42,2,'[4]','[["created", "unimported-3", {"fingerprint": "f39afa70d2cfa20eb60b912170606553", "train_name": "upgrade.report", "input": "{\"name\": \"three\", \"pages\": 1, \"request\": \"0d27cc11-74ad-48be-96bc-3bcc2beab20f\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[4,[164,"e3a790b97d6ab9bcc3a74fb1a2e4a202"]]]','835621297d244f6a945d3ca818f328e4');
INSERT INTO "trax_bulk_batch" VALUES(43,0,'[164,163]','["e3a790b97d6ab9bcc3a74fb1a2e4a202", "31adf103cfb36d4c6f4c6aff42c03bdc"]','[]','60a6b97ba32b4b28864e2b7610f63543');
INSERT INTO "trax_bulk_batch" VALUES(44,2,'[162]','["e401cce6ed4161ebf795caf3a633241c"]','[]','60a6b97ba32b4b28864e2b7610f63543');
INSERT INTO "trax_bulk_batch" VALUES(45,0,'[4]','','[[4,165]]','bb68f47df2754a9f9ef63477c5de7db9');
INSERT INTO "trax_bulk_batch" VALUES(46,0,'[6]','','[[6,"2027-01-02T13:56:57.985596Z"]]','b6da905d629a4e57aba4adf25a3b6e24');
INSERT INTO "trax_bulk_batch" VALUES(47,0,'[5,6]','','[[5,166]]','c7089a1258ce4e34b965d29d1d205e15');
INSERT INTO "trax_bulk_batch" VALUES(48,0,'[6]','["2027-01-02T13:56:57.985596Z"]','[]','cd2b7a969cae4ea0a3948484209faf6b');
INSERT INTO "trax_bulk_batch" VALUES(49,0,'[1,3]','','[[1,{"entry":169,"left":"01a2d6b075af92db17d6e8a1be000000:0:False:0cfb3fa9-8643-48b3-a7aa-b60c3179816e:0:0:upgrade.greet","before":null}],[3,{"entry":170,"left":"01a2d6b075b09890c374df791a000000:0:False:0cfb3fa9-8643-48b3-a7aa-b60c3179816e:0:0:upgrade.greet","before":null}]]','0cfb3fa9864348b3a7aab60c3179816e');
INSERT INTO "trax_bulk_batch" VALUES(50,0,'[2]','','[[2,167]]','5fb72574a2f24514880535079db3a2aa');
INSERT INTO "trax_bulk_batch" VALUES(51,0,'[3]','','[[3,"2027-01-02T13:56:58.245812Z"]]','eecd86ac04f046e1912084cdcf1af2ec');
INSERT INTO "trax_bulk_batch" VALUES(52,0,'[15]','','[[15,{"entry":168,"left":"01a2d6b07529dbcd38f6ea38a7000000:0:False:8d3ab2b6-41ee-47a5-81e6-ff366fb8e62d:1:0:upgrade.greet","before":null}]]','8d3ab2b641ee47a581e6ff366fb8e62d');
INSERT INTO "trax_bulk_batch" VALUES(53,0,'[28]','','[[28,{"entry":24,"left":"01a2d6b060a7150185ec3479b0000000:1:True:d3531799-5049-4b03-8000-fc56125c4d20:1:0:upgrade.charge","before":{"run_at":"2027-01-02T14:48:56.905549Z","by_operator":false,"operation_id":null,"ask_afresh":false,"replay_of":20,"lane":"1:0:upgrade.charge"}}]]','d353179950494b038000fc56125c4d20');
INSERT INTO "trax_bulk_batch" VALUES(54,0,'[7,26]','','[[7,3],[26,2]]','ed266f2be1a24c6b8b4dab28815181c7');
INSERT INTO "trax_bulk_batch" VALUES(55,0,'[6,16]','','[[6,2],[16,2]]','2d9a8517ef19407a93bd378c5a39ecce');
INSERT INTO "trax_bulk_batch" VALUES(56,0,'[37,165]','','[[37,["2027-01-02T13:56:58.390826Z",0]],[165,["2027-01-02T13:56:58.390826Z",1]]]','1cdcf668a85e47cbb2fb99f02be53f12');
INSERT INTO "trax_bulk_batch" VALUES(57,0,'[18,19]','','[[18,{"entry":171,"left":"01a2d6b075d5ea66e20d1b4157000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet","before":null}],[19,{"entry":172,"left":"01a2d6b075d5e0c96a470f8719000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet","before":null}]]','e47c5bcf322e40538118b696804823fe');
INSERT INTO "trax_bulk_batch" VALUES(58,2,'[20,21]','','[[20,{"entry":173,"left":"01a2d6b0764d8e8de1fb61b6ce000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet","before":null}],[21,{"entry":174,"left":"01a2d6b0764deadb9c43a8920a000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet","before":null}]]','e47c5bcf322e40538118b696804823fe');
INSERT INTO "trax_bulk_batch" VALUES(59,0,'[8,9]','','[[8,175],[9,176]]','345db0a2e35942f7b19e827d5c84c23a');
INSERT INTO "trax_bulk_batch" VALUES(60,2,'[10]','','[]','345db0a2e35942f7b19e827d5c84c23a');
INSERT INTO "trax_bulk_batch" VALUES(61,0,'[11,12]','','[[11,"2027-01-02T13:56:58.675292Z"],[12,"2027-01-02T13:56:58.675292Z"]]','1ca957ad03434a9faec07044a3163909');
INSERT INTO "trax_bulk_batch" VALUES(62,2,'[13]','','[]','1ca957ad03434a9faec07044a3163909');
INSERT INTO "trax_bulk_batch" VALUES(63,0,'[22,23]','','[[22,2]]','66b27acd8bc14e2d834ef1da73c7ec91');
INSERT INTO "trax_bulk_batch" VALUES(64,2,'[24,25]','','[]','66b27acd8bc14e2d834ef1da73c7ec91');
INSERT INTO "trax_bulk_batch" VALUES(65,0,'[18,19]','[{"entry": 171, "left": "01a2d6b075d5ea66e20d1b4157000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet", "before": null}, {"entry": 172, "left": "01a2d6b075d5e0c96a470f8719000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet", "before": null}]','[]','be6e74799e164c059098cfff1a298e8e');
INSERT INTO "trax_bulk_batch" VALUES(66,2,'[20,21]','[{"entry": 173, "left": "01a2d6b0764d8e8de1fb61b6ce000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet", "before": null}, {"entry": 174, "left": "01a2d6b0764deadb9c43a8920a000000:0:False:e47c5bcf-322e-4053-8118-b696804823fe:1:0:upgrade.greet", "before": null}]','[]','be6e74799e164c059098cfff1a298e8e');
INSERT INTO "trax_bulk_batch" VALUES(67,0,'[2,3]','[["created", "imported-1", {"train_name": "upgrade.greet", "input": "\"one\"", "max_retries": 3, "group": "default", "fingerprint": "df042f24eba1d7d001173fdbaf621b64"}], ["created", "imported-2", {"train_name": "upgrade.greet", "input": "\"two\"", "max_retries": 3, "group": "default", "fingerprint": "7b21565b3b2b045dc4b124c8da4fbf51"}]]','[[2,[35,[1,null,null,false]]],[3,[36,[1,null,null,false]]]]','62dacb339062408393069b2a0c47e33f');
INSERT INTO "trax_bulk_batch" VALUES(68,2,'[4,5]','[["created", "imported-cron", {"train_name": "upgrade.greet", "input": "\"cron\"", "priority": 4, "max_retries": 3, "timezone": "Europe/Paris", "schedule_type": "CRON", "cron": "0 3 1 1 *", "group": "imported", "fingerprint": "f768ac87cb9c6d2532286a3ceeed709a"}], ["created", "imported-once", {"train_name": "upgrade.greet", "input": "\"once\"", "max_retries": 3, "schedule_type": "ONCE", "run_at": "2090-01-01T09:00:00+00:00", "group": "default", "fingerprint": "2f1d469e500b892f1671523a9eefd384"}]]','[]','62dacb339062408393069b2a0c47e33f');
INSERT INTO "trax_bulk_batch" VALUES(69,4,'[6,7]','[["created", "imported-secret", {"train_name": "upgrade.charge", "input": "{\"customer\": \"c\", \"token\": \"**********\"}", "secrets": "[[[\"token\"], \"token-of-file\"]]", "max_retries": 0, "schedule_type": "INTERVAL", "interval_seconds": 600, "group": "default", "fingerprint": "e9c5dea3dd3def0b4d061a1294dc7361"}], ["changed", "edited-by-import", 17, 1, {"priority": 0}, {"priority": 9}]]','[]','62dacb339062408393069b2a0c47e33f');
INSERT INTO "trax_bulk_batch" VALUES(70,6,'[8,9]','[["created", "imported-dependent", {"train_name": "upgrade.greet", "input": "\"dependent\"", "max_retries": 3, "schedule_type": "DEPENDENT", "group": "default", "depends_on": "imported-1", "fingerprint": "ec4b431ca645e15a97d9e3b8bc828822"}], ["invalid", "imported-invalid", "cron: Give five fields: minute, hour, day of month, month and day of week."]]','[]','62dacb339062408393069b2a0c47e33f');
INSERT INTO "trax_bulk_batch" VALUES(71,0,'[14,15]','','[[14,177]]','69d89a26dd2144428402e728fe5dc2bc');
INSERT INTO "trax_bulk_batch" VALUES(72,0,'[2,3]','[["created", "file-1", {"fingerprint": "b15423a5c6022c9de8b4a13be0b3e712", "train_name": "upgrade.report", "input": "{\"name\": \"one\", \"pages\": 1, \"request\": \"0bcc4d42-8e91-4d8a-afef-82d7862f9779\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}], ["created", "file-2", {"fingerprint": "fee817f31f25128f68a1b92e3ffd2e71", "train_name": "upgrade.report", "input": "{\"name\": \"two\", \"pages\": 1, \"request\": \"5d68d82b-db9f-416f-b388-1c95c0b5f447\"}", "fields_set": "{\"set\": [\"name\"]}", "max_retries": 3}]]','[[2,[178,"4398e52d59190a290388455ab0bfce56"]],[3,[179,"45aa96b1cab61ae8084b097b6af845aa"]]]','46c1b9ca2a0443a4827acf2c1d16e20c');
INSERT INTO "trax_bulk_batch" VALUES(73,2,'[4,5]','[["created", "file-later", {"fingerprint": "6eb09575f9141f3d74471912542b8015", "train_name": "upgrade.report", "input": "{\"name\": \"later\", \"pages\": 1, \"request\": \"844f06d9-ab23-42ea-b739-6a24425ad851\"}", "fields_set": "{\"set\": [\"name\"]}", "priority": 6, "max_retries": 3, "run_at": "2090-01-01T09:00:00+00:00"}], ["created", "file-secret", {"fingerprint": "0a6f2168cfcab880ad7f49f39569694a", "train_name": "upgrade.charge", "input": "{\"customer\": \"c\", \"token\": \"**********\"}", "secrets": "[[[\"token\"], \"token-of-file\"]]"}]]','[]','46c1b9ca2a0443a4827acf2c1d16e20c');
INSERT INTO "trax_bulk_batch" VALUES(74,4,'[6]','[["created", "file-invalid", {"fingerprint": "1b899c18f8d4f0276b93287820e31b7c", "train_name": "upgrade.report", "input": "{\"name\": \"invalid\", \"pages\": 1, \"request\": \"70b248d7-f1f9-4b22-9392-1e012f735768\"}", "fields_set": "{\"set\": [\"name\"]}", "priority": 99, "max_retries": 3}]]','[]','46c1b9ca2a0443a4827acf2c1d16e20c');
INSERT INTO "trax_bulk_batch" VALUES(75,0,'[7]','','[]','aeafe6769bae4e76914b20cce9bc7743');
CREATE TABLE "trax_bulk_failure" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" bigint NOT NULL, "key" text NOT NULL, "reason" text NOT NULL, "operation_id" char(32) NOT NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_failure_number" UNIQUE ("operation_id", "number"));
INSERT INTO "trax_bulk_failure" VALUES(1,6,'6','It had already been acknowledged.','c7089a1258ce4e34b965d29d1d205e15');
CREATE TABLE "trax_bulk_operation" ("id" char(32) NOT NULL PRIMARY KEY, "kind" varchar(255) NOT NULL, "filter" text NOT NULL CHECK ((JSON_VALID("filter") OR "filter" IS NULL)), "description" text NOT NULL, "actor" varchar(255) NOT NULL, "node" varchar(255) NOT NULL, "per_second" real NULL, "canary" integer unsigned NULL CHECK ("canary" >= 0), "status" varchar(8) NOT NULL, "canary_state" varchar(6) NOT NULL, "halt_reason" text NOT NULL, "started_at" datetime NOT NULL, "finished_at" datetime NULL, "due_at" datetime NOT NULL, "advanced_at" datetime NOT NULL, "resumed_at" datetime NOT NULL, "resumed_from" integer unsigned NOT NULL CHECK ("resumed_from" >= 0), "total" integer unsigned NOT NULL CHECK ("total" >= 0), "actionable" integer unsigned NOT NULL CHECK ("actionable" >= 0), "preview" text NOT NULL CHECK ((JSON_VALID("preview") OR "preview" IS NULL)), "problems" text NOT NULL CHECK ((JSON_VALID("problems") OR "problems" IS NULL)), "needs" text NOT NULL CHECK ((JSON_VALID("needs") OR "needs" IS NULL)), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "changed" integer unsigned NOT NULL CHECK ("changed" >= 0), "failed" integer unsigned NOT NULL CHECK ("failed" >= 0), "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "username" text NULL, "options" text NOT NULL CHECK ((JSON_VALID("options") OR "options" IS NULL)), "stalls" smallint unsigned NOT NULL CHECK ("stalls" >= 0), "source" varchar(6) NOT NULL, "rehearsal" text NOT NULL CHECK ((JSON_VALID("rehearsal") OR "rehearsal" IS NULL)), "canary_detail" text NOT NULL, "canary_overridden_by" text NOT NULL, "canary_queued" integer unsigned NOT NULL CHECK ("canary_queued" >= 0), "follows_id" char(32) NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, "canary_restarted_at" datetime NULL, "reading" text NULL CHECK ((JSON_VALID("reading") OR "reading" IS NULL)), "resumed_by" text NULL CHECK ((JSON_VALID("resumed_by") OR "resumed_by" IS NULL)), "successor" varchar(255) NULL, "successor_user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "trains" text NULL, CONSTRAINT "trax_operation_counts_fit" CHECK (("changed" <= ("done") AND "total" >= ("done" + "failed"))), CONSTRAINT "trax_operation_finished_whole" CHECK ((NOT ("status" = 'FINISHED') OR "total" = ("done" + "failed"))), CONSTRAINT "trax_operation_end_time" CHECK ((("status" IN ('FINISHED', 'FAILED', 'CANCELED') AND "finished_at" IS NOT NULL) OR (NOT ("status" IN ('FINISHED', 'FAILED', 'CANCELED')) AND NOT ("finished_at" IS NOT NULL)))));
INSERT INTO "trax_bulk_operation" VALUES('82302f2fda9c419f8c8e33cd90d3de41','CANCEL','{"executions": {"ids": [22]}}','where the id is among 22','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.225094','2027-01-02 13:56:53.231240','2027-01-02 13:56:53.231231','2027-01-02 13:56:53.231231','2027-01-02 13:56:53.225102',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('e30450df0fbe4f63b3491d5b91519f98','EDIT','{"workQueue": {"ids": [58]}}','where the id is among 58','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.576617','2027-01-02 13:56:53.584300','2027-01-02 13:56:53.584288','2027-01-02 13:56:53.584288','2027-01-02 13:56:53.576625',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "58", "changes": [["input.weight", "1", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('34d803e822364748a891b40d87d321df','EDIT','{"workQueue": {"ids": [59]}}','where the id is among 59','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.611425','2027-01-02 13:56:53.617890','2027-01-02 13:56:53.617881','2027-01-02 13:56:53.617881','2027-01-02 13:56:53.611432',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "set": null, "unset": null, "rename": null, "set_priority": -5, "set_run_at": "2090-01-01T09:00:00Z"}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "59", "changes": [["priority", "8", "-5"], ["run at", "2027-01-02 13:56:53 UTC", "2090-01-01 09:00:00 UTC"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('cca90f989fa140d28cc1d590b6d24d52','EDIT','{"workQueue": {"ids": [61]}}','where the id is among 61','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.654604','2027-01-02 13:56:53.660960','2027-01-02 13:56:53.660952','2027-01-02 13:56:53.660952','2027-01-02 13:56:53.654611',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "61", "changes": [["input.weight", "1", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('bec013a815d24d2e93592a818e62a5ed','EDIT','{"workQueue": {"ids": [63]}}','where the id is among 63','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.698453','2027-01-02 13:56:53.705597','2027-01-02 13:56:53.705588','2027-01-02 13:56:53.705588','2027-01-02 13:56:53.698461',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "63", "changes": [["input.weight", "1", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('ab703709f4a74cdc8998d22613fcc646','UNDO:EDIT','{}','that operation bec013a8-15d2-4d2e-9359-2a818e62a5ed changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.728349','2027-01-02 13:56:53.735177','2027-01-02 13:56:53.735166','2027-01-02 13:56:53.735166','2027-01-02 13:56:53.728357',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'bec013a815d24d2e93592a818e62a5ed',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('fe16e28aa7024bc094688964a094f12b','EDIT','{"workQueue": {"ids": [65]}}','where the id is among 65','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.773936','2027-01-02 13:56:53.780641','2027-01-02 13:56:53.780633','2027-01-02 13:56:53.780633','2027-01-02 13:56:53.773944',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "65", "changes": [["input.weight", "1", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('31765b349f564d449d905cb625dc8cbf','REQUEUE','{"deadLetters": {"ids": [18]}}','where the id is among 18','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:53.976231','2027-01-02 13:56:53.989513','2027-01-02 13:56:53.989501','2027-01-02 13:56:53.989501','2027-01-02 13:56:53.976240',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": ["weight=7"], "unset": null, "rename": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "18", "changes": [["input.weight", "1", "7"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('42bbbf0b5b604d4996fe42de1f2097f2','REQUEUE','{"deadLetters": {"ids": [19]}}','where the id is among 19','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.036068','2027-01-02 13:56:54.049018','2027-01-02 13:56:54.049007','2027-01-02 13:56:54.049007','2027-01-02 13:56:54.036076',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": ["weight=7"], "unset": null, "rename": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "19", "changes": [["input.weight", "1", "7"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('6063f3ac1b3547dcbc34a9e93fb4c96b','EDIT','{"workQueue": {"ids": [71]}}','where the id is among 71','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.201858','2027-01-02 13:56:54.209952','2027-01-02 13:56:54.209939','2027-01-02 13:56:54.209939','2027-01-02 13:56:54.201867',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "71", "changes": [["input.weight", "7", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('751f491b0eb14b26b116c2702e51c77d','REQUEUE','{"deadLetters": {"ids": [20]}}','where the id is among 20','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.372299','2027-01-02 13:56:54.385188','2027-01-02 13:56:54.385175','2027-01-02 13:56:54.385175','2027-01-02 13:56:54.372307',0,1,1,'{}','[]','["upgrade.ship"]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": ["weight=7"], "unset": null, "rename": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "20", "changes": [["input.weight", "1", "7"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('68cb387666554a1ab00ebba3fc855869','UNDO:REQUEUE','{}','that operation 751f491b-0eb1-4b26-b116-c2702e51c77d changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.412181','2027-01-02 13:56:54.419811','2027-01-02 13:56:54.419799','2027-01-02 13:56:54.419799','2027-01-02 13:56:54.412187',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'751f491b0eb14b26b116c2702e51c77d',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('183b3a37c6eb4226ab207132e22bd6b0','REQUEUE','{"deadLetters": {"ids": [21]}}','where the id is among 21','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.472174','2027-01-02 13:56:54.483833','2027-01-02 13:56:54.483822','2027-01-02 13:56:54.483822','2027-01-02 13:56:54.472181',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('3353cb730c2c4dfeaddf39c45f9d0a9c','REQUEUE','{"deadLetters": {"ids": [22]}}','where the id is among 22','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.647976','2027-01-02 13:56:54.659946','2027-01-02 13:56:54.659937','2027-01-02 13:56:54.659937','2027-01-02 13:56:54.647984',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('bcc182f4592544f2a9f49391501c25f1','REQUEUE','{"deadLetters": {"ids": [24]}}','where the id is among 24','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.709210','2027-01-02 13:56:54.720764','2027-01-02 13:56:54.720753','2027-01-02 13:56:54.720753','2027-01-02 13:56:54.709218',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('74dbfeb5821f47e2bb4b97f9d624afda','UNDO:REQUEUE','{}','that operation bcc182f4-5925-44f2-a9f4-9391501c25f1 changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.749334','2027-01-02 13:56:54.757865','2027-01-02 13:56:54.757856','2027-01-02 13:56:54.757856','2027-01-02 13:56:54.749341',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'bcc182f4592544f2a9f49391501c25f1',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('983f32d25d164255bf3e682178940d63','REQUEUE','{"deadLetters": {"ids": [24]}}','where the id is among 24','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.780421','2027-01-02 13:56:54.792357','2027-01-02 13:56:54.792347','2027-01-02 13:56:54.792347','2027-01-02 13:56:54.780430',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('d1bdcf5ec15f4fc39793e8518517ed85','REQUEUE','{"deadLetters": {"ids": [25]}}','where the id is among 25','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.840294','2027-01-02 13:56:54.850706','2027-01-02 13:56:54.850698','2027-01-02 13:56:54.850698','2027-01-02 13:56:54.840301',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('e3f23e7c569842b2bd30180aafc160b6','WITHDRAW','{"workQueue": {"ids": [84]}}','where the id is among 84','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:54.987141','2027-01-02 13:56:54.994931','2027-01-02 13:56:54.994918','2027-01-02 13:56:54.994918','2027-01-02 13:56:54.987150',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('fc736317d8344c769ac1de271982ec67','WITHDRAW','{"workQueue": {"ids": [86]}}','where the id is among 86','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:55.032357','2027-01-02 13:56:55.040207','2027-01-02 13:56:55.040195','2027-01-02 13:56:55.040195','2027-01-02 13:56:55.032365',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('90de0f144d2e4e95a1167ec8dcb27fcc','WITHDRAW','{"workQueue": {"ids": [87]}}','where the id is among 87','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:55.064587','2027-01-02 13:56:55.072243','2027-01-02 13:56:55.072231','2027-01-02 13:56:55.072231','2027-01-02 13:56:55.064595',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('f06d7fa66cde4363a614d665548f13e9','UNDO:WITHDRAW','{}','that operation 90de0f14-4d2e-4e95-a116-7ec8dcb27fcc changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:55.094647','2027-01-02 13:56:55.101794','2027-01-02 13:56:55.101786','2027-01-02 13:56:55.101786','2027-01-02 13:56:55.094656',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'90de0f144d2e4e95a1167ec8dcb27fcc',NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('6b0b79c545ef4c5d8919909667335b9e','ACKNOWLEDGE','{"deadLetters": {"ids": [26]}}','where the id is among 26','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:55.158503','2027-01-02 13:56:55.165416','2027-01-02 13:56:55.165406','2027-01-02 13:56:55.165406','2027-01-02 13:56:55.158510',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": "Sent by hand."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('d927ea3c6c324e78818910776682d916','CANCEL','{"executions": {"ids": [62]}}','where the id is among 62','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:55.199449','2027-01-02 13:56:55.205757','2027-01-02 13:56:55.205747','2027-01-02 13:56:55.205747','2027-01-02 13:56:55.199457',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('469dcf2f80524801ae4208e49b3ed771','REQUEUE','{"deadLetters": {"ids": [27, 28]}}','where the id is among 27, 28','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:55.408208','2027-01-02 13:56:55.422218','2027-01-02 13:56:55.422207','2027-01-02 13:56:55.422207','2027-01-02 13:56:55.408215',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('e04e0115d56c4dbb9f2e2d630be67f8f','REQUEUE','{"deadLetters": {"ids": [29, 30]}}','where the id is among 29, 30','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:55.508988','2027-01-02 13:56:55.521958','2027-01-02 13:56:55.521948','2027-01-02 13:56:55.521948','2027-01-02 13:56:55.508996',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('a2ace2036bd649c4a17440e90fd4a4ac','REQUEUE','{"deadLetters": {"ids": [31, 32]}}','where the id is among 31, 32','apikey:operator','node-1',NULL,1,'FINISHED','PASSED','','2027-01-02 13:56:55.773336','2027-01-02 13:56:56.486952','2027-01-02 13:56:56.486941','2027-01-02 13:56:56.486941','2027-01-02 13:56:56.368718',1,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','1 of 1 job completed','',1,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('6c692d8c5688440297776fe5ff663f3a','REQUEUE','{"deadLetters": {"ids": [33, 34]}}','where the id is among 33, 34','apikey:operator','node-1',NULL,1,'PAUSED','BRAKED','The canary braked: 1 of 1 job did not complete.','2027-01-02 13:56:56.540504',NULL,'2027-01-02 13:56:57.060604','2027-01-02 13:56:56.556249','2027-01-02 13:56:56.540510',0,2,2,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','1 of 1 job did not complete','',1,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('3481fab47c684f779bf6b63a1dd4bca9','EDIT','{"workQueue": {"ids": [111, 112, 113]}}','where the id is among 111, 112, 113','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 13:56:57.174896',NULL,'2027-01-02 13:56:57.183188','2027-01-02 13:56:57.183188','2027-01-02 13:56:57.174904',0,3,3,'{}','[]','["upgrade.ship"]',2,2,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": null, "set_run_at": null}',0,'FILTER','{"tried": 3, "changing": 3, "failing": 0, "rows": [{"key": "111", "changes": [["input.weight", "1", "5"]], "problem": ""}, {"key": "112", "changes": [["input.weight", "1", "5"]], "problem": ""}, {"key": "113", "changes": [["input.weight", "1", "5"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('fe409aaa15454663a5d03e543c704bbd','EDIT','{"workQueue": {"ids": [114]}}','where the id is among 114','apikey:operator','',NULL,NULL,'PLANNED','','','2027-01-02 13:56:57.209803',NULL,'2027-01-02 13:56:57.205527','2027-01-02 13:56:57.205529','2027-01-02 13:56:57.205530',0,1,1,'{}','[]','["upgrade.ship"]',0,0,0,1,'operator','{"note": null, "set": ["weight=5"], "unset": null, "rename": null, "set_priority": 50, "set_run_at": null}',0,'FILTER','{"tried": 1, "changing": 1, "failing": 0, "rows": [{"key": "114", "changes": [["input.weight", "1", "5"], ["priority", "35", "50"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.ship"]');
INSERT INTO "trax_bulk_operation" VALUES('deec7d81bcd24d51a162221f172218c0','ACKNOWLEDGE','{"deadLetters": {"ids": [40, 41, 44]}}','where the id is among 40, 41, 44','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.341386','2027-01-02 13:56:57.351716','2027-01-02 13:56:57.351707','2027-01-02 13:56:57.351707','2027-01-02 13:56:57.341394',0,3,3,'{}','[]','[]',3,3,0,1,'operator','{"note": "Known."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.upload"]');
INSERT INTO "trax_bulk_operation" VALUES('ce85cb096509452eabf3ebcf60031357','CUSTOM:auth.group:rename','{}','where name__startswith=team','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.558764','2027-01-02 13:56:57.572505','2027-01-02 13:56:57.572491','2027-01-02 13:56:57.572491','2027-01-02 13:56:57.558771',0,3,3,'{}','[]','[]',3,3,0,1,'operator','{"note": null, "action_options": "{\"suffix\": \"-renamed\", \"password\": \"password-of-the-directory\"}", "action_options_set": ""}',0,'CUSTOM','{"tried": 3, "changing": 3, "failing": 0, "rows": [{"key": "4", "changes": [["name", "team-1", "team-1-renamed"]], "problem": ""}, {"key": "5", "changes": [["name", "team-2", "team-2-renamed"]], "problem": ""}, {"key": "6", "changes": [["name", "team-3", "team-3-renamed"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('fd58365edde64cea9da97a018503d77a','CUSTOM:auth.group:rename','{}','where name__startswith=crew','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 13:56:57.595864',NULL,'2027-01-02 13:56:57.603391','2027-01-02 13:56:57.603391','2027-01-02 13:56:57.595872',0,3,3,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "action_options": "{\"suffix\": \"-renamed\", \"password\": \"password-of-the-directory\"}", "action_options_set": ""}',0,'CUSTOM','{"tried": 3, "changing": 3, "failing": 0, "rows": [{"key": "7", "changes": [["name", "crew-1", "crew-1-renamed"]], "problem": ""}, {"key": "8", "changes": [["name", "crew-2", "crew-2-renamed"]], "problem": ""}, {"key": "9", "changes": [["name", "crew-3", "crew-3-renamed"]], "problem": ""}]}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('08374639a1b64cd0ab2105eacaa4c59b','IMPORT:manifests','{}','from manifests.csv into manifests','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.687810','2027-01-02 13:56:57.696957','2027-01-02 13:56:57.696949','2027-01-02 13:56:57.696949','2027-01-02 13:56:57.687818',0,2,2,'{"created": 1, "changed": 1, "unchanged": 0, "invalid": 0}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name", "priority"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('7db8073b36164a38bb6de2af65adeb18','IMPORT:workQueue','{}','from queue.csv into the queue','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.719112','2027-01-02 13:56:57.734582','2027-01-02 13:56:57.734572','2027-01-02 13:56:57.734572','2027-01-02 13:56:57.719120',0,3,3,'{"created": 3, "changed": 0, "unchanged": 0, "invalid": 0}','[]','[]',3,3,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('835621297d244f6a945d3ca818f328e4','IMPORT:workQueue','{}','from queue.csv into the queue','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.866890','2027-01-02 13:56:57.880313','2027-01-02 13:56:57.880304','2027-01-02 13:56:57.880304','2027-01-02 13:56:57.866896',0,3,3,'{"created": 3, "changed": 0, "unchanged": 0, "invalid": 0}','[]','[]',3,3,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('60a6b97ba32b4b28864e2b7610f63543','UNDO:IMPORT:workQueue','{}','that operation 83562129-7d24-4f6a-945d-3ca818f328e4 changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.906483','2027-01-02 13:56:57.921830','2027-01-02 13:56:57.921818','2027-01-02 13:56:57.921818','2027-01-02 13:56:57.906491',0,3,3,'{}','[]','[]',3,3,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'835621297d244f6a945d3ca818f328e4',NULL,NULL,NULL,NULL,NULL,'["upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('bb68f47df2754a9f9ef63477c5de7db9','REQUEUE','{"deadLetters": {"ids": [4]}}','where the id is among 4','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.946220','2027-01-02 13:56:57.958005','2027-01-02 13:56:57.957994','2027-01-02 13:56:57.957994','2027-01-02 13:56:57.946231',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('b6da905d629a4e57aba4adf25a3b6e24','ACKNOWLEDGE','{"deadLetters": {"ids": [6]}}','where the id is among 6','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:57.979648','2027-01-02 13:56:57.986784','2027-01-02 13:56:57.986774','2027-01-02 13:56:57.986774','2027-01-02 13:56:57.979657',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": "By mistake."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('c7089a1258ce4e34b965d29d1d205e15','REQUEUE','{"deadLetters": {"ids": [5, 6]}}','where the id is among 5, 6','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.015571','2027-01-02 13:56:58.029380','2027-01-02 13:56:58.029369','2027-01-02 13:56:58.029369','2027-01-02 13:56:58.015580',0,2,1,'{}','[]','[]',1,1,1,1,'operator','{"note": null, "ask_afresh": true, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('cd2b7a969cae4ea0a3948484209faf6b','UNDO:ACKNOWLEDGE','{}','that operation b6da905d-629a-4e57-aba4-adf25a3b6e24 changed','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.055339','2027-01-02 13:56:58.063379','2027-01-02 13:56:58.063359','2027-01-02 13:56:58.063359','2027-01-02 13:56:58.055345',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'b6da905d629a4e57aba4adf25a3b6e24',NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('0cfb3fa9864348b3a7aab60c3179816e','CUSTOM:auth.group:upgrade.greet','{}','','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.405651','2027-01-02 13:56:58.416937','2027-01-02 13:56:58.416929','2027-01-02 13:56:58.416929','2027-01-02 13:56:58.405659',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'CUSTOM','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('5fb72574a2f24514880535079db3a2aa','REQUEUE','{"deadLetters": {"ids": [2]}}','where the id is among 2','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.094678','2027-01-02 13:56:58.106189','2027-01-02 13:56:58.106178','2027-01-02 13:56:58.106178','2027-01-02 13:56:58.094685',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('eecd86ac04f046e1912084cdcf1af2ec','ACKNOWLEDGE','{"deadLetters": {"ids": [3]}}','where the id is among 3','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.239108','2027-01-02 13:56:58.247034','2027-01-02 13:56:58.247023','2027-01-02 13:56:58.247023','2027-01-02 13:56:58.239116',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": "Refunded."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('8d3ab2b641ee47a581e6ff366fb8e62d','TRIGGER','{"manifests": {"ids": [15]}}','where the id is among 15','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.270369','2027-01-02 13:56:58.282391','2027-01-02 13:56:58.282381','2027-01-02 13:56:58.282381','2027-01-02 13:56:58.270381',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('d353179950494b038000fc56125c4d20','TRIGGER','{"manifests": {"ids": [28]}}','where the id is among 28','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.306521','2027-01-02 13:56:58.316996','2027-01-02 13:56:58.316987','2027-01-02 13:56:58.316987','2027-01-02 13:56:58.306527',0,1,1,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": true}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('ed266f2be1a24c6b8b4dab28815181c7','ENABLE','{"manifests": {"ids": [7, 26]}}','where the id is among 7, 26','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.336404','2027-01-02 13:56:58.342555','2027-01-02 13:56:58.342546','2027-01-02 13:56:58.342546','2027-01-02 13:56:58.336409',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('2d9a8517ef19407a93bd378c5a39ecce','DISABLE','{"manifests": {"ids": [6, 16]}}','where the id is among 6, 16','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.361209','2027-01-02 13:56:58.368273','2027-01-02 13:56:58.368264','2027-01-02 13:56:58.368264','2027-01-02 13:56:58.361219',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('1cdcf668a85e47cbb2fb99f02be53f12','WITHDRAW','{"workQueue": {"ids": [37, 165]}}','where the id is among 37, 165','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.385621','2027-01-02 13:56:58.392950','2027-01-02 13:56:58.392938','2027-01-02 13:56:58.392938','2027-01-02 13:56:58.385627',0,2,2,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge", "upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('e47c5bcf322e40538118b696804823fe','TRIGGER','{"manifests": {"ids": [18, 19, 20, 21]}}','where the id is among 18, 19, 20, 21','apikey:operator','node-1',NULL,NULL,'FINISHED','','','2027-01-02 13:56:58.441417','2027-01-02 13:56:58.574439','2027-01-02 13:56:58.574424','2027-01-02 13:56:58.574424','2027-01-02 13:56:58.441423',0,4,4,'{}','[]','[]',4,4,0,1,'operator','{"note": null, "ask_afresh": false}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('345db0a2e35942f7b19e827d5c84c23a','REQUEUE','{"deadLetters": {"ids": [8, 9, 10]}}','where the id is among 8, 9, 10','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 13:56:58.643623',NULL,'2027-01-02 13:56:58.654254','2027-01-02 13:56:58.654254','2027-01-02 13:56:58.643630',0,3,3,'{}','[]','[]',2,2,0,1,'operator','{"note": null, "ask_afresh": true, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('1ca957ad03434a9faec07044a3163909','ACKNOWLEDGE','{"deadLetters": {"ids": [11, 12, 13]}}','where the id is among 11, 12, 13','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 13:56:58.669586',NULL,'2027-01-02 13:56:58.676562','2027-01-02 13:56:58.676562','2027-01-02 13:56:58.669594',0,3,3,'{}','[]','[]',2,2,0,1,'operator','{"note": "Written off."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('66b27acd8bc14e2d834ef1da73c7ec91','DISABLE','{"manifests": {"ids": [22, 23, 24, 25]}}','where the id is among 22, 23, 24, 25','apikey:operator','node-1',0.01,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 13:56:58.687840',NULL,'2027-01-02 13:58:38.687840','2027-01-02 13:56:58.693864','2027-01-02 13:56:58.687846',0,4,4,'{}','[]','[]',1,1,0,1,'operator','{"note": null}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('be6e74799e164c059098cfff1a298e8e','UNDO:TRIGGER','{}','that operation e47c5bcf-322e-4053-8118-b696804823fe changed','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 13:56:58.705062',NULL,'2027-01-02 13:56:58.712311','2027-01-02 13:56:58.712311','2027-01-02 13:56:58.705068',0,4,4,'{}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'UNDO','{}','','',0,'e47c5bcf322e40538118b696804823fe',NULL,NULL,NULL,NULL,NULL,'["upgrade.greet"]');
INSERT INTO "trax_bulk_operation" VALUES('62dacb339062408393069b2a0c47e33f','IMPORT:manifests','{}','from manifests.csv into manifests','apikey:operator','node-1',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2027-01-02 13:56:58.722785',NULL,'2027-01-02 13:56:58.730814','2027-01-02 13:56:58.730814','2027-01-02 13:56:58.722790',0,8,7,'{"created": 6, "changed": 1, "unchanged": 0, "invalid": 1}','[[9, "cron: Give five fields: minute, hour, day of month, month and day of week."]]','[]',2,2,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input", "cron", "timezone", "interval_seconds", "run_at", "depends_on", "group", "priority"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,NULL);
INSERT INTO "trax_bulk_operation" VALUES('69d89a26dd2144428402e728fe5dc2bc','REQUEUE','{"deadLetters": {"ids": [14, 15]}}','where the id is among 14, 15','apikey:operator','node-1',NULL,1,'RUNNING','TRYING','','2027-01-02 13:56:58.752517',NULL,'2027-01-02 13:56:59.271751','2027-01-02 13:56:58.767842','2027-01-02 13:56:58.752523',0,2,2,'{}','[]','[]',1,1,0,1,'operator','{"note": null, "ask_afresh": false, "set": null, "unset": null, "rename": null}',0,'FILTER','{}','','',1,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
INSERT INTO "trax_bulk_operation" VALUES('46c1b9ca2a0443a4827acf2c1d16e20c','IMPORT:workQueue','{}','from queue.csv into the queue','apikey:operator','node-1',NULL,NULL,'RUNNING','','','2027-01-02 13:56:58.797665',NULL,'2027-01-02 13:56:58.805354','2027-01-02 13:56:58.805354','2027-01-02 13:56:58.797670',0,5,5,'{"created": 5, "changed": 0, "unchanged": 0, "invalid": 0}','[]','[]',2,2,0,1,'operator','{"note": null}',0,'IMPORT','{}','','',0,NULL,NULL,'{"format": "CSV", "encoding": "ascii", "timezone": null, "columns": ["ref", "train", "input.name", "input.customer", "input.token", "priority", "run_at"], "skipped_columns": [], "hidden_rows": 0}',NULL,NULL,NULL,'["upgrade.charge", "upgrade.report"]');
INSERT INTO "trax_bulk_operation" VALUES('aeafe6769bae4e76914b20cce9bc7743','ACKNOWLEDGE','{"deadLetters": {"ids": [7]}}','where the id is among 7','apikey:operator','',NULL,NULL,'PLANNED','','','2027-01-02 13:56:58.921366',NULL,'2027-01-02 13:56:58.809121','2027-01-02 13:56:58.809121','2027-01-02 13:56:58.809123',0,1,1,'{}','[]','[]',0,0,0,1,'operator','{"note": "Planned before."}',0,'FILTER','{}','','',0,NULL,NULL,NULL,NULL,NULL,NULL,'["upgrade.charge"]');
CREATE TABLE "trax_dead_letter" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "reason" text NOT NULL, "cause" varchar(12) NOT NULL, "retries_used" smallint unsigned NOT NULL CHECK ("retries_used" >= 0), "created_at" datetime NOT NULL, "status" varchar(21) NOT NULL, "resolved_at" datetime NULL, "note" text NOT NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "requeued_as_id" bigint NULL REFERENCES "trax_queue_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL UNIQUE REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, "cause_rules" smallint unsigned NULL CHECK ("cause_rules" >= 0), CONSTRAINT "trax_letter_resolved_time" CHECK ((("status" = 'AWAITING_INTERVENTION' AND "resolved_at" IS NULL) OR (NOT ("status" = 'AWAITING_INTERVENTION') AND NOT ("resolved_at" IS NULL)))));
INSERT INTO "trax_dead_letter" VALUES(1,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',NULL,NULL,2,2);
INSERT INTO "trax_dead_letter" VALUES(2,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','RETRIED','2027-01-02 13:56:58.105610','',NULL,167,3,2);
INSERT INTO "trax_dead_letter" VALUES(3,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','ACKNOWLEDGED','2027-01-02 13:56:58.245812','Refunded.',NULL,NULL,4,2);
INSERT INTO "trax_dead_letter" VALUES(4,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',NULL,165,5,2);
INSERT INTO "trax_dead_letter" VALUES(5,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','RETRIED','2027-01-02 13:56:58.028498','',NULL,166,6,2);
INSERT INTO "trax_dead_letter" VALUES(6,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',NULL,NULL,7,2);
INSERT INTO "trax_dead_letter" VALUES(7,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',NULL,NULL,8,2);
INSERT INTO "trax_dead_letter" VALUES(8,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','RETRIED','2027-01-02 13:56:58.653613','',NULL,175,9,2);
INSERT INTO "trax_dead_letter" VALUES(9,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','RETRIED','2027-01-02 13:56:58.653613','',NULL,176,10,2);
INSERT INTO "trax_dead_letter" VALUES(10,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',NULL,NULL,11,2);
INSERT INTO "trax_dead_letter" VALUES(11,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','ACKNOWLEDGED','2027-01-02 13:56:58.675292','Written off.',NULL,NULL,12,2);
INSERT INTO "trax_dead_letter" VALUES(12,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','ACKNOWLEDGED','2027-01-02 13:56:58.675292','Written off.',NULL,NULL,13,2);
INSERT INTO "trax_dead_letter" VALUES(13,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',NULL,NULL,14,2);
INSERT INTO "trax_dead_letter" VALUES(14,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','RETRIED','2027-01-02 13:56:58.764979','',NULL,177,15,2);
INSERT INTO "trax_dead_letter" VALUES(15,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',NULL,NULL,16,2);
INSERT INTO "trax_dead_letter" VALUES(16,'upgrade.charge','TransientError: The gateway is down.','7fa41ced55de',0,'2027-01-02 13:56:53.079233','AWAITING_INTERVENTION',NULL,'',27,NULL,19,2);
INSERT INTO "trax_dead_letter" VALUES(17,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 13:56:53.358694','AWAITING_INTERVENTION',NULL,'',NULL,NULL,32,2);
INSERT INTO "trax_dead_letter" VALUES(18,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 13:56:53.950949','RETRIED','2027-01-02 13:56:53.988645','',NULL,68,44,2);
INSERT INTO "trax_dead_letter" VALUES(19,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:54.009616','RETRIED','2027-01-02 13:56:54.048400','',NULL,70,45,2);
INSERT INTO "trax_dead_letter" VALUES(20,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:54.346405','AWAITING_INTERVENTION',NULL,'',NULL,73,48,2);
INSERT INTO "trax_dead_letter" VALUES(21,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 13:56:54.451093','RETRIED','2027-01-02 13:56:54.483258','',NULL,76,50,2);
INSERT INTO "trax_dead_letter" VALUES(22,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:54.515174','RETRIED','2027-01-02 13:56:54.659420','',NULL,79,52,2);
INSERT INTO "trax_dead_letter" VALUES(23,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:54.675990','AWAITING_INTERVENTION',NULL,'',NULL,NULL,53,2);
INSERT INTO "trax_dead_letter" VALUES(24,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:54.687255','RETRIED','2027-01-02 13:56:54.791767','',NULL,82,54,2);
INSERT INTO "trax_dead_letter" VALUES(25,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:54.819828','AWAITING_INTERVENTION',NULL,'',NULL,84,56,2);
INSERT INTO "trax_dead_letter" VALUES(26,'upgrade.ship','TransientError: The carrier is busy.','811ec747fbe5',1,'2027-01-02 13:56:55.138314','ACKNOWLEDGED','2027-01-02 13:56:55.164078','Sent by hand.',NULL,NULL,60,2);
INSERT INTO "trax_dead_letter" VALUES(27,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:55.256582','RETRIED','2027-01-02 13:56:55.421083','',29,96,64,2);
INSERT INTO "trax_dead_letter" VALUES(28,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:55.275283','RETRIED','2027-01-02 13:56:55.421083','',29,96,65,2);
INSERT INTO "trax_dead_letter" VALUES(29,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:55.466827','RETRIED','2027-01-02 13:56:55.521219','',30,99,67,2);
INSERT INTO "trax_dead_letter" VALUES(30,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:55.487055','RETRIED','2027-01-02 13:56:55.521219','',30,99,68,2);
INSERT INTO "trax_dead_letter" VALUES(31,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:55.625158','RETRIED','2027-01-02 13:56:55.787114','',NULL,106,72,2);
INSERT INTO "trax_dead_letter" VALUES(32,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:55.636339','RETRIED','2027-01-02 13:56:56.486337','',NULL,107,73,2);
INSERT INTO "trax_dead_letter" VALUES(33,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:56.505661','RETRIED','2027-01-02 13:56:56.553442','',NULL,110,75,2);
INSERT INTO "trax_dead_letter" VALUES(34,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:56.518424','AWAITING_INTERVENTION',NULL,'',NULL,NULL,76,2);
INSERT INTO "trax_dead_letter" VALUES(35,'upgrade.ship','PermanentError: The carrier refused the parcel.','7f677d71af53',0,'2027-01-02 13:56:56.579926','AWAITING_INTERVENTION',NULL,'',NULL,NULL,77,2);
INSERT INTO "trax_dead_letter" VALUES(36,'upgrade.upload','RuntimeError: Upload failed: <Response [503]>','3c84e0a09982',0,'2027-01-02 13:56:57.282743','AWAITING_INTERVENTION',NULL,'',NULL,NULL,86,2);
INSERT INTO "trax_dead_letter" VALUES(37,'upgrade.upload','RuntimeError: Upload failed: <Response [401]>','3c84e0a09982',0,'2027-01-02 13:56:57.287997','AWAITING_INTERVENTION',NULL,'',NULL,NULL,87,2);
INSERT INTO "trax_dead_letter" VALUES(38,'upgrade.upload','RuntimeError: Session qzkfhwbxnvtrplmd has expired','286550d8cfee',0,'2027-01-02 13:56:57.293207','AWAITING_INTERVENTION',NULL,'',NULL,NULL,88,2);
INSERT INTO "trax_dead_letter" VALUES(39,'upgrade.upload','RuntimeError: Session XvbTqLmzRkwPdHsn has expired','3a9091ffa2ee',0,'2027-01-02 13:56:57.298489','AWAITING_INTERVENTION',NULL,'',NULL,NULL,89,2);
INSERT INTO "trax_dead_letter" VALUES(40,'upgrade.upload','RuntimeError: Session jwpxgcnzhtkqfbvr has expired','37d90aebb490',0,'2027-01-02 13:56:57.303742','ACKNOWLEDGED','2027-01-02 13:56:57.346295','Known.',NULL,NULL,90,2);
INSERT INTO "trax_dead_letter" VALUES(41,'upgrade.upload','RuntimeError: Upload failed: <Response [503]>','3c84e0a09982',0,'2027-01-02 13:56:57.309211','ACKNOWLEDGED','2027-01-02 13:56:57.346295','Known.',NULL,NULL,91,2);
INSERT INTO "trax_dead_letter" VALUES(42,'upgrade.upload','CarrierError: The depot is closed.','32ba07bf1bff',0,'2027-01-02 13:56:57.314527','AWAITING_INTERVENTION',NULL,'',NULL,NULL,92,2);
INSERT INTO "trax_dead_letter" VALUES(43,'upgrade.upload','CarrierError: No van is free.','32ba07bf1bff',0,'2027-01-02 13:56:57.319642','AWAITING_INTERVENTION',NULL,'',NULL,NULL,93,2);
INSERT INTO "trax_dead_letter" VALUES(44,'upgrade.upload','CarrierError: The road is flooded.','32ba07bf1bff',0,'2027-01-02 13:56:57.324727','ACKNOWLEDGED','2027-01-02 13:56:57.350693','Known.',NULL,NULL,94,2);
INSERT INTO "trax_dead_letter" VALUES(45,'tests.upgrade.trains_2.add','CarrierError: The depot is closed.','1523fcf20afb',0,'2027-01-02 13:56:57.372645','AWAITING_INTERVENTION',NULL,'',NULL,NULL,96,2);
INSERT INTO "trax_dead_letter" VALUES(46,'tests.upgrade.trains_2.sign_in','ValueError: The directory refused **********.','ab15bd84b509',0,'2027-01-02 13:56:57.418734','AWAITING_INTERVENTION',NULL,'',NULL,NULL,101,2);
CREATE TABLE "trax_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "question" varchar(200) NOT NULL, "occurrence" integer unsigned NOT NULL CHECK ("occurrence" >= 0), "answer" text NOT NULL, "replayed" bool NOT NULL, "decided_at" datetime NOT NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_decision_question" UNIQUE ("run_id", "question", "occurrence"));
INSERT INTO "trax_decision" VALUES(1,'channel',0,'"email"',0,'2027-01-02 13:56:52.459514',1);
INSERT INTO "trax_decision" VALUES(2,'channel',0,'"email"',0,'2027-01-02 13:56:53.044178',2);
INSERT INTO "trax_decision" VALUES(3,'channel',0,'"email"',0,'2027-01-02 13:56:53.046711',3);
INSERT INTO "trax_decision" VALUES(4,'channel',0,'"email"',0,'2027-01-02 13:56:53.048670',4);
INSERT INTO "trax_decision" VALUES(5,'channel',0,'"email"',0,'2027-01-02 13:56:53.050480',5);
INSERT INTO "trax_decision" VALUES(6,'channel',0,'"email"',0,'2027-01-02 13:56:53.052154',6);
INSERT INTO "trax_decision" VALUES(7,'channel',0,'"email"',0,'2027-01-02 13:56:53.053841',7);
INSERT INTO "trax_decision" VALUES(8,'channel',0,'"email"',0,'2027-01-02 13:56:53.055477',8);
INSERT INTO "trax_decision" VALUES(9,'channel',0,'"email"',0,'2027-01-02 13:56:53.057131',9);
INSERT INTO "trax_decision" VALUES(10,'channel',0,'"email"',0,'2027-01-02 13:56:53.058701',10);
INSERT INTO "trax_decision" VALUES(11,'channel',0,'"email"',0,'2027-01-02 13:56:53.060248',11);
INSERT INTO "trax_decision" VALUES(12,'channel',0,'"email"',0,'2027-01-02 13:56:53.061973',12);
INSERT INTO "trax_decision" VALUES(13,'channel',0,'"email"',0,'2027-01-02 13:56:53.063581',13);
INSERT INTO "trax_decision" VALUES(14,'channel',0,'"email"',0,'2027-01-02 13:56:53.065203',14);
INSERT INTO "trax_decision" VALUES(15,'channel',0,'"email"',0,'2027-01-02 13:56:53.066734',15);
INSERT INTO "trax_decision" VALUES(16,'channel',0,'"email"',0,'2027-01-02 13:56:53.068263',16);
INSERT INTO "trax_decision" VALUES(17,'channel',0,'"email"',0,'2027-01-02 13:56:53.069822',17);
INSERT INTO "trax_decision" VALUES(18,'channel',0,'"email"',0,'2027-01-02 13:56:53.072488',19);
INSERT INTO "trax_decision" VALUES(19,'channel',0,'"email"',0,'2027-01-02 13:56:53.074090',20);
INSERT INTO "trax_decision" VALUES(38,'channel',0,'"email"',0,'2027-01-02 13:56:53.245748',23);
INSERT INTO "trax_decision" VALUES(39,'channel',0,'"email"',0,'2027-01-02 13:56:53.266681',25);
INSERT INTO "trax_decision" VALUES(41,'channel',0,'"email"',0,'2027-01-02 13:56:53.278175',26);
INSERT INTO "trax_decision" VALUES(43,'channel',0,'"email"',0,'2027-01-02 13:56:53.293877',27);
INSERT INTO "trax_decision" VALUES(45,'channel',0,'"email"',0,'2027-01-02 13:56:53.302803',28);
INSERT INTO "trax_decision" VALUES(47,'channel',0,'"email"',1,'2027-01-02 13:56:53.302803',29);
INSERT INTO "trax_decision" VALUES(49,'channel',0,'"email"',0,'2027-01-02 13:56:53.326571',30);
INSERT INTO "trax_decision" VALUES(51,'channel',0,'"email"',0,'2027-01-02 13:56:53.341615',31);
INSERT INTO "trax_decision" VALUES(53,'channel',0,'"email"',1,'2027-01-02 13:56:53.341615',32);
INSERT INTO "trax_decision" VALUES(55,'channel',0,'"email"',0,'2027-01-02 13:56:53.365496',33);
INSERT INTO "trax_decision" VALUES(57,'channel',0,'"email"',1,'2027-01-02 13:56:53.365496',34);
INSERT INTO "trax_decision" VALUES(59,'channel',0,'"email"',0,'2027-01-02 13:56:53.394281',35);
INSERT INTO "trax_decision" VALUES(61,'channel',0,'"email"',1,'2027-01-02 13:56:53.394281',36);
INSERT INTO "trax_decision" VALUES(63,'channel',0,'"email"',1,'2027-01-02 13:56:53.394281',37);
INSERT INTO "trax_decision" VALUES(65,'channel',0,'"email"',1,'2027-01-02 13:56:53.394281',38);
INSERT INTO "trax_decision" VALUES(67,'channel',0,'"email"',0,'2027-01-02 13:56:53.627347',39);
INSERT INTO "trax_decision" VALUES(69,'channel',0,'"email"',0,'2027-01-02 13:56:53.669700',40);
INSERT INTO "trax_decision" VALUES(71,'channel',0,'"email"',0,'2027-01-02 13:56:53.745786',41);
INSERT INTO "trax_decision" VALUES(73,'channel',0,'"email"',0,'2027-01-02 13:56:53.906422',42);
INSERT INTO "trax_decision" VALUES(75,'channel',0,'"email"',0,'2027-01-02 13:56:53.921713',43);
INSERT INTO "trax_decision" VALUES(77,'channel',0,'"email"',1,'2027-01-02 13:56:53.921713',44);
INSERT INTO "trax_decision" VALUES(79,'channel',0,'"email"',0,'2027-01-02 13:56:54.006284',45);
INSERT INTO "trax_decision" VALUES(81,'channel',0,'"email"',0,'2027-01-02 13:56:54.061746',46);
INSERT INTO "trax_decision" VALUES(83,'channel',0,'"email"',0,'2027-01-02 13:56:54.331456',47);
INSERT INTO "trax_decision" VALUES(85,'channel',0,'"email"',0,'2027-01-02 13:56:54.342845',48);
INSERT INTO "trax_decision" VALUES(87,'channel',0,'"email"',0,'2027-01-02 13:56:54.431682',49);
INSERT INTO "trax_decision" VALUES(89,'channel',0,'"email"',1,'2027-01-02 13:56:54.431682',50);
INSERT INTO "trax_decision" VALUES(91,'channel',0,'"email"',1,'2027-01-02 13:56:54.431682',51);
INSERT INTO "trax_decision" VALUES(93,'channel',0,'"email"',0,'2027-01-02 13:56:54.511840',52);
INSERT INTO "trax_decision" VALUES(95,'channel',0,'"email"',1,'2027-01-02 13:56:54.511840',53);
INSERT INTO "trax_decision" VALUES(97,'channel',0,'"email"',0,'2027-01-02 13:56:54.683908',54);
INSERT INTO "trax_decision" VALUES(99,'channel',0,'"email"',1,'2027-01-02 13:56:54.683908',55);
INSERT INTO "trax_decision" VALUES(101,'channel',0,'"email"',0,'2027-01-02 13:56:54.816742',56);
INSERT INTO "trax_decision" VALUES(103,'channel',0,'"email"',0,'2027-01-02 13:56:55.006706',57);
INSERT INTO "trax_decision" VALUES(105,'channel',0,'"email"',0,'2027-01-02 13:56:55.109767',58);
INSERT INTO "trax_decision" VALUES(107,'channel',0,'"email"',0,'2027-01-02 13:56:55.119123',59);
INSERT INTO "trax_decision" VALUES(109,'channel',0,'"email"',1,'2027-01-02 13:56:55.119123',60);
INSERT INTO "trax_decision" VALUES(111,'channel',0,'"email"',0,'2027-01-02 13:56:55.175987',61);
INSERT INTO "trax_decision" VALUES(113,'channel',0,'"email"',0,'2027-01-02 13:56:55.218006',63);
INSERT INTO "trax_decision" VALUES(115,'channel',0,'"email"',0,'2027-01-02 13:56:55.251648',64);
INSERT INTO "trax_decision" VALUES(117,'channel',0,'"email"',0,'2027-01-02 13:56:55.271045',65);
INSERT INTO "trax_decision" VALUES(119,'channel',0,'"email"',1,'2027-01-02 13:56:55.271045',66);
INSERT INTO "trax_decision" VALUES(121,'channel',0,'"email"',0,'2027-01-02 13:56:55.461882',67);
INSERT INTO "trax_decision" VALUES(123,'channel',0,'"email"',0,'2027-01-02 13:56:55.482194',68);
INSERT INTO "trax_decision" VALUES(125,'channel',0,'"email"',0,'2027-01-02 13:56:55.556193',69);
INSERT INTO "trax_decision" VALUES(127,'channel',0,'"email"',0,'2027-01-02 13:56:55.583373',70);
INSERT INTO "trax_decision" VALUES(129,'channel',0,'"email"',1,'2027-01-02 13:56:55.583373',71);
INSERT INTO "trax_decision" VALUES(131,'channel',0,'"email"',0,'2027-01-02 13:56:55.622298',72);
INSERT INTO "trax_decision" VALUES(133,'channel',0,'"email"',0,'2027-01-02 13:56:55.633157',73);
INSERT INTO "trax_decision" VALUES(135,'channel',0,'"email"',1,'2027-01-02 13:56:55.622298',74);
INSERT INTO "trax_decision" VALUES(137,'channel',0,'"email"',0,'2027-01-02 13:56:56.502244',75);
INSERT INTO "trax_decision" VALUES(139,'channel',0,'"email"',0,'2027-01-02 13:56:56.515165',76);
INSERT INTO "trax_decision" VALUES(141,'channel',0,'"email"',1,'2027-01-02 13:56:56.502244',77);
CREATE TABLE "trax_host" ("id" char(32) NOT NULL PRIMARY KEY, "name" varchar(255) NOT NULL, "version" varchar(50) NOT NULL, "slots" integer unsigned NULL CHECK ("slots" >= 0), "trains" text NOT NULL CHECK ((JSON_VALID("trains") OR "trains" IS NULL)), "started_at" datetime NOT NULL, "heartbeat_at" datetime NOT NULL, "queues" text NOT NULL CHECK ((JSON_VALID("queues") OR "queues" IS NULL)));
INSERT INTO "trax_host" VALUES('b36e4b9c3599466eb1c0031bdfa5f571','node-1','0.2.0',8,'["test.fails", "test.fails_until_fixed", "test.reports_back", "test.signs_all_in", "test.signs_in", "test.succeeds", "test.tags", "test.waits", "tests.upgrade.trains_2.add", "tests.upgrade.trains_2.count_attempts", "tests.upgrade.trains_2.refresh", "tests.upgrade.trains_2.sign_in", "trax.prune", "upgrade.archive", "upgrade.charge", "upgrade.charge_with_retries", "upgrade.fan_out", "upgrade.greet", "upgrade.index", "upgrade.issue_pass", "upgrade.payroll", "upgrade.poll", "upgrade.post", "upgrade.report", "upgrade.resize", "upgrade.ship", "upgrade.split", "upgrade.tag", "upgrade.upload"]','2027-01-02 13:56:52.452857','2027-01-02 13:56:52.453','[]');
INSERT INTO "trax_host" VALUES('d30317c88bd440c2887f660ad22ebd34','node-1','0.2.0',1,'[]','2027-01-02 13:56:52.461615','2027-01-02 13:56:52.992','[]');
INSERT INTO "trax_host" VALUES('a9b0fabc1bcc480d82ac712233f7761f','node-1','0.2.0',8,'["test.fails", "test.fails_until_fixed", "test.reports_back", "test.signs_all_in", "test.signs_in", "test.succeeds", "test.tags", "test.waits", "tests.upgrade.trains_2.add", "tests.upgrade.trains_2.count_attempts", "tests.upgrade.trains_2.refresh", "tests.upgrade.trains_2.sign_in", "trax.prune", "upgrade.archive", "upgrade.charge", "upgrade.charge_with_retries", "upgrade.fan_out", "upgrade.greet", "upgrade.index", "upgrade.issue_pass", "upgrade.payroll", "upgrade.poll", "upgrade.post", "upgrade.report", "upgrade.resize", "upgrade.ship", "upgrade.split", "upgrade.tag", "upgrade.upload"]','2027-01-02 13:56:53.003512','2027-01-02 13:56:53.004','[]');
CREATE TABLE "trax_log_line" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" bigint NOT NULL, "slot" smallint unsigned NOT NULL CHECK ("slot" >= 0), "logged_at" datetime NOT NULL, "level" varchar(20) NOT NULL, "logger" varchar(200) NOT NULL, "message" text NOT NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_log_line_slot" UNIQUE ("run_id", "slot"));
INSERT INTO "trax_log_line" VALUES(1,1,1,'2027-01-02 13:56:53.267500','INFO','upgrade','Shipping part-1.',25);
INSERT INTO "trax_log_line" VALUES(2,1,1,'2027-01-02 13:56:53.279245','INFO','upgrade','Shipping part-2.',26);
INSERT INTO "trax_log_line" VALUES(3,1,1,'2027-01-02 13:56:53.294896','INFO','upgrade','Shipping shipped.',27);
INSERT INTO "trax_log_line" VALUES(4,1,1,'2027-01-02 13:56:53.303685','INFO','upgrade','Shipping retried.',28);
INSERT INTO "trax_log_line" VALUES(5,1,1,'2027-01-02 13:56:53.318304','INFO','upgrade','Shipping retried.',29);
INSERT INTO "trax_log_line" VALUES(6,1,1,'2027-01-02 13:56:53.327437','INFO','upgrade','Shipping retry-waits.',30);
INSERT INTO "trax_log_line" VALUES(7,1,1,'2027-01-02 13:56:53.342537','INFO','upgrade','Shipping retries-spent.',31);
INSERT INTO "trax_log_line" VALUES(8,1,1,'2027-01-02 13:56:53.356627','INFO','upgrade','Shipping retries-spent.',32);
INSERT INTO "trax_log_line" VALUES(9,1,1,'2027-01-02 13:56:53.366326','INFO','upgrade','Shipping postponed.',33);
INSERT INTO "trax_log_line" VALUES(10,1,1,'2027-01-02 13:56:53.379801','INFO','upgrade','Shipping postponed.',34);
INSERT INTO "trax_log_line" VALUES(11,1,1,'2027-01-02 13:56:53.395288','INFO','upgrade','Shipping postponed-shipped.',35);
INSERT INTO "trax_log_line" VALUES(12,1,1,'2027-01-02 13:56:53.409583','INFO','upgrade','Shipping postponed-shipped.',36);
INSERT INTO "trax_log_line" VALUES(13,1,1,'2027-01-02 13:56:53.423629','INFO','upgrade','Shipping postponed-shipped.',37);
INSERT INTO "trax_log_line" VALUES(14,1,1,'2027-01-02 13:56:53.437967','INFO','upgrade','Shipping postponed-shipped.',38);
INSERT INTO "trax_log_line" VALUES(15,1,1,'2027-01-02 13:56:53.628211','INFO','upgrade','Shipping retry-edited.',39);
INSERT INTO "trax_log_line" VALUES(16,1,1,'2027-01-02 13:56:53.670619','INFO','upgrade','Shipping edit-undone.',40);
INSERT INTO "trax_log_line" VALUES(17,1,1,'2027-01-02 13:56:53.746753','INFO','upgrade','Shipping edited-shipped.',41);
INSERT INTO "trax_log_line" VALUES(18,1,1,'2027-01-02 13:56:53.907877','INFO','upgrade','Shipping edited-shipped.',42);
INSERT INTO "trax_log_line" VALUES(19,1,1,'2027-01-02 13:56:53.922951','INFO','upgrade','Shipping corrected.',43);
INSERT INTO "trax_log_line" VALUES(20,1,1,'2027-01-02 13:56:53.947264','INFO','upgrade','Shipping corrected.',44);
INSERT INTO "trax_log_line" VALUES(21,1,1,'2027-01-02 13:56:54.007265','INFO','upgrade','Shipping corrected-shipped.',45);
INSERT INTO "trax_log_line" VALUES(22,1,1,'2027-01-02 13:56:54.062577','INFO','upgrade','Shipping corrected-shipped.',46);
INSERT INTO "trax_log_line" VALUES(23,1,1,'2027-01-02 13:56:54.332490','INFO','upgrade','Shipping corrected-shipped.',47);
INSERT INTO "trax_log_line" VALUES(24,1,1,'2027-01-02 13:56:54.343984','INFO','upgrade','Shipping correction-undone.',48);
INSERT INTO "trax_log_line" VALUES(25,1,1,'2027-01-02 13:56:54.432646','INFO','upgrade','Shipping requeued-postponed.',49);
INSERT INTO "trax_log_line" VALUES(26,1,1,'2027-01-02 13:56:54.448825','INFO','upgrade','Shipping requeued-postponed.',50);
INSERT INTO "trax_log_line" VALUES(27,1,1,'2027-01-02 13:56:54.498205','INFO','upgrade','Shipping requeued-postponed.',51);
INSERT INTO "trax_log_line" VALUES(28,1,1,'2027-01-02 13:56:54.512838','INFO','upgrade','Shipping requeued-dead.',52);
INSERT INTO "trax_log_line" VALUES(29,1,1,'2027-01-02 13:56:54.674008','INFO','upgrade','Shipping requeued-dead.',53);
INSERT INTO "trax_log_line" VALUES(30,1,1,'2027-01-02 13:56:54.684939','INFO','upgrade','Shipping requeued-twice.',54);
INSERT INTO "trax_log_line" VALUES(31,1,1,'2027-01-02 13:56:54.807666','INFO','upgrade','Shipping requeued-twice.',55);
INSERT INTO "trax_log_line" VALUES(32,1,1,'2027-01-02 13:56:54.817676','INFO','upgrade','Shipping requeue-withdrawn.',56);
INSERT INTO "trax_log_line" VALUES(33,1,1,'2027-01-02 13:56:55.007852','INFO','upgrade','Shipping retry-withdrawn.',57);
INSERT INTO "trax_log_line" VALUES(34,1,1,'2027-01-02 13:56:55.110585','INFO','upgrade','Shipping restored.',58);
INSERT INTO "trax_log_line" VALUES(35,1,1,'2027-01-02 13:56:55.120009','INFO','upgrade','Shipping written-off.',59);
INSERT INTO "trax_log_line" VALUES(36,1,1,'2027-01-02 13:56:55.136016','INFO','upgrade','Shipping written-off.',60);
INSERT INTO "trax_log_line" VALUES(37,1,1,'2027-01-02 13:56:55.176850','INFO','upgrade','Shipping retry-cancelled.',61);
INSERT INTO "trax_log_line" VALUES(38,1,1,'2027-01-02 13:56:55.218936','INFO','upgrade','Shipping run-again.',63);
INSERT INTO "trax_log_line" VALUES(39,1,1,'2027-01-02 13:56:55.252549','INFO','upgrade','Shipping folded-shipped.',64);
INSERT INTO "trax_log_line" VALUES(40,1,1,'2027-01-02 13:56:55.271863','INFO','upgrade','Shipping folded-shipped.',65);
INSERT INTO "trax_log_line" VALUES(41,1,1,'2027-01-02 13:56:55.438820','INFO','upgrade','Shipping folded-shipped.',66);
INSERT INTO "trax_log_line" VALUES(42,1,1,'2027-01-02 13:56:55.462816','INFO','upgrade','Shipping folded.',67);
INSERT INTO "trax_log_line" VALUES(43,1,1,'2027-01-02 13:56:55.483136','INFO','upgrade','Shipping folded.',68);
INSERT INTO "trax_log_line" VALUES(44,1,1,'2027-01-02 13:56:55.557196','INFO','upgrade','Shipping became-retry.',69);
INSERT INTO "trax_log_line" VALUES(45,1,1,'2027-01-02 13:56:55.584409','INFO','upgrade','Shipping deleted.',70);
INSERT INTO "trax_log_line" VALUES(46,1,1,'2027-01-02 13:56:55.605070','INFO','upgrade','Shipping deleted.',71);
INSERT INTO "trax_log_line" VALUES(47,1,1,'2027-01-02 13:56:55.623020','INFO','upgrade','Shipping canary-passed-1.',72);
INSERT INTO "trax_log_line" VALUES(48,1,1,'2027-01-02 13:56:55.634136','INFO','upgrade','Shipping canary-passed-2.',73);
INSERT INTO "trax_log_line" VALUES(49,1,1,'2027-01-02 13:56:55.810563','INFO','upgrade','Shipping canary-passed-1.',74);
INSERT INTO "trax_log_line" VALUES(50,1,1,'2027-01-02 13:56:56.503257','INFO','upgrade','Shipping canary-braked-1.',75);
INSERT INTO "trax_log_line" VALUES(51,1,1,'2027-01-02 13:56:56.516086','INFO','upgrade','Shipping canary-braked-2.',76);
INSERT INTO "trax_log_line" VALUES(52,1,1,'2027-01-02 13:56:56.577573','INFO','upgrade','Shipping canary-braked-1.',77);
CREATE TABLE "trax_manifest" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "input" text NOT NULL, "secrets" text NOT NULL, "priority" smallint NOT NULL, "max_retries" smallint unsigned NOT NULL CHECK ("max_retries" >= 0), "timeout_seconds" integer unsigned NULL CHECK ("timeout_seconds" >= 0), "external_id" varchar(200) NOT NULL, "is_enabled" bool NOT NULL, "replay_decisions_on_retry" bool NOT NULL, "hold_on_dead_letter" bool NOT NULL, "schedule_type" varchar(9) NOT NULL, "cron" varchar(200) NOT NULL, "timezone" varchar(64) NOT NULL, "interval_seconds" integer unsigned NULL CHECK ("interval_seconds" >= 0), "run_at" datetime NULL, "next_run_at" datetime NULL, "last_success_at" datetime NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "fingerprint" varchar(32) NOT NULL, "is_declared" bool NOT NULL, "group_id" bigint NOT NULL REFERENCES "trax_manifest_group" ("id") DEFERRABLE INITIALLY DEFERRED, "fields_set" text DEFAULT '' NOT NULL, "input_problem" text DEFAULT '' NOT NULL, "depends_on_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_manifest_ref" UNIQUE ("external_id"), CONSTRAINT "trax_manifest_not_own_parent" CHECK (NOT ("depends_on_id" = ("id") AND "depends_on_id" IS NOT NULL)), CONSTRAINT "trax_manifest_cron" CHECK ((("schedule_type" = 'CRON' AND NOT ("cron" = '')) OR (NOT ("schedule_type" = 'CRON') AND "cron" = ''))), CONSTRAINT "trax_manifest_interval" CHECK ((("schedule_type" = 'INTERVAL' AND "interval_seconds" IS NOT NULL) OR (NOT ("schedule_type" = 'INTERVAL') AND NOT ("interval_seconds" IS NOT NULL)))), CONSTRAINT "trax_manifest_once" CHECK ((("schedule_type" = 'ONCE' AND "run_at" IS NOT NULL) OR (NOT ("schedule_type" = 'ONCE') AND NOT ("run_at" IS NOT NULL)))), CONSTRAINT "trax_manifest_priority" CHECK ("priority" BETWEEN -100 AND 100));
INSERT INTO "trax_manifest" VALUES(1,'trax.prune','','',0,3,NULL,'trax.prune',1,1,0,'INTERVAL','','UTC',3600,NULL,'2027-01-02 14:56:52.115849',NULL,1,'d08f05cf8777f0c391fa94e3a5f3742f',1,3,'','',NULL);
INSERT INTO "trax_manifest" VALUES(2,'upgrade.greet','"cron"','',0,3,NULL,'declared-cron',1,1,1,'CRON','0 2 1 1 *','Europe/Paris',NULL,NULL,'2028-01-01 01:00:00',NULL,1,'56ffbf33e2511da6a447144ebb706473',1,2,'','',NULL);
INSERT INTO "trax_manifest" VALUES(3,'upgrade.tag','[2, 9, 100]','',5,3,NULL,'declared-interval',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 13:56:52.115849',NULL,1,'632abfaf8d3bd027676126147f1df96e',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(4,'upgrade.greet','"once"','',0,3,NULL,'declared-once',1,1,1,'ONCE','','UTC',NULL,'2090-01-01 09:00:00','2090-01-01 09:00:00',NULL,1,'2f1d469e500b892f1671523a9eefd384',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(5,'upgrade.charge','{"customer": "declared", "token": "**********"}','[[["token"], "token-of-declared"]]',0,0,60,'declared-on-demand',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'eff0033d42c17134b4272e905e9b7f1f',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(6,'upgrade.greet','"disabled"','',0,3,NULL,'declared-disabled',0,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 13:56:52.115849',NULL,2,'da60d25c8b5468e83a0f88af0cc8a083',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(7,'upgrade.greet','"enabled"','',0,3,NULL,'declared-enabled',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 13:56:52.115849',NULL,3,'e4439956462895936cc64fea9b027d7f',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(8,'tests.upgrade.trains_2.sign_in','{"user": "cron", "password": "**********"}','[[["password"], "password-of-cron"]]',0,0,NULL,'declared-task',1,1,1,'ONCE','','UTC',NULL,'2090-01-01 09:00:00','2090-01-01 09:00:00',NULL,1,'99b9b9400fe565f2691feef3d3f997cd',1,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(9,'upgrade.greet','"dependent"','',0,3,NULL,'declared-dependent',1,1,1,'DEPENDENT','','UTC',NULL,NULL,NULL,NULL,1,'197236b0817eb72e8b3818f1dc9525a9',1,1,'','',5);
INSERT INTO "trax_manifest" VALUES(10,'upgrade.greet','"api-cron"','',0,3,NULL,'api-cron',1,1,1,'CRON','30 6 1 1 *','Asia/Tokyo',NULL,NULL,'2027-12-31 21:30:00',NULL,1,'4a87184039711ed2c462fa47e9e3a266',0,2,'','',NULL);
INSERT INTO "trax_manifest" VALUES(11,'upgrade.greet','"api-interval"','',3,3,NULL,'api-interval',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-03 13:56:52.396980',NULL,1,'d18fd2d63a479d5486ed4d5c0308a711',0,1,'','',NULL);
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
INSERT INTO "trax_manifest" VALUES(29,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',24,1,NULL,'folded-shipped',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,'2027-01-02 13:56:55.439228',1,'d5bab86f6e2bd7871ba70d543a30f54b',0,1,'{"set": ["name", "token"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(30,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',25,1,NULL,'folded',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'da4ad96aa89d5276b4cdc2053e79e0bd',0,1,'{"set": ["name", "token"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(31,'upgrade.ship','{"name": "became-retry", "weight": 1, "token": "**********"}','[[["token"], "token-of-became-retry"]]',26,1,NULL,'became-retry',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'701d9f1827960d4fdbd47106a56db428',0,1,'{"set": ["name", "token"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(33,'upgrade.report','{"name": "after", "pages": 1, "request": "d2b54185-25fd-4ca1-84d5-60142190f2dc"}','',8,3,NULL,'changed-by-import',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'dc170d7a12b985b92183abc6ad6b812b',0,1,'{"set": ["name"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(34,'upgrade.report','{"name": "created", "pages": 1, "request": "0fa27e0c-abf4-4253-990b-7df817d588ee"}','',0,3,NULL,'created-by-import',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'6767099b6e56ce855495f2ee07e3aee8',0,1,'{"set": ["name"]}','',NULL);
INSERT INTO "trax_manifest" VALUES(35,'upgrade.greet','"one"','',0,3,NULL,'imported-1',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'df042f24eba1d7d001173fdbaf621b64',0,1,'','',NULL);
INSERT INTO "trax_manifest" VALUES(36,'upgrade.greet','"two"','',0,3,NULL,'imported-2',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'7b21565b3b2b045dc4b124c8da4fbf51',0,1,'','',NULL);
CREATE TABLE "trax_manifest_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(200) NOT NULL UNIQUE, "is_enabled" bool NOT NULL, "priority" smallint NOT NULL, "max_active_jobs" integer unsigned NULL CHECK ("max_active_jobs" >= 0), CONSTRAINT "trax_group_priority" CHECK ("priority" BETWEEN -100 AND 100));
INSERT INTO "trax_manifest_group" VALUES(1,'default',1,0,NULL);
INSERT INTO "trax_manifest_group" VALUES(2,'nightly',1,4,2);
INSERT INTO "trax_manifest_group" VALUES(3,'trax',1,0,NULL);
CREATE TABLE "trax_node_lock" ("name" varchar(255) NOT NULL PRIMARY KEY);
INSERT INTO "trax_node_lock" VALUES('node-1');
CREATE TABLE "trax_queue_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "input" text NOT NULL, "secrets" text NOT NULL, "max_retries" smallint unsigned NOT NULL CHECK ("max_retries" >= 0), "timeout_seconds" integer unsigned NULL CHECK ("timeout_seconds" >= 0), "external_id" varchar(200) NOT NULL, "fingerprint" varchar(32) NOT NULL, "job_key" varchar(32) NOT NULL, "parent_id" bigint NULL, "replay_of" bigint NULL, "status" varchar(10) NOT NULL, "lane" varchar(340) NOT NULL, "retries_used" smallint unsigned NOT NULL CHECK ("retries_used" >= 0), "by_operator" bool NOT NULL, "ask_afresh" bool NOT NULL, "created_at" datetime NOT NULL, "run_at" datetime NOT NULL, "left_queue_at" datetime NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "operation_id" char(32) NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, "fields_set" text DEFAULT '' NOT NULL, "was_lost" bool DEFAULT 0 NOT NULL, "captured" text DEFAULT '' NOT NULL, "key" varchar(200) NULL, "postponements" smallint DEFAULT 0 NOT NULL, "queue" varchar(100) DEFAULT 'default' NOT NULL, "priority" smallint NOT NULL, "superseded_by" bigint NULL, CONSTRAINT "trax_entry_ref" UNIQUE ("external_id"), CONSTRAINT "trax_entry_left_time" CHECK ((("status" = 'QUEUED' AND "left_queue_at" IS NULL) OR (NOT ("status" = 'QUEUED') AND NOT ("left_queue_at" IS NULL)))));
INSERT INTO "trax_queue_entry" VALUES(1,'upgrade.ship','{"name": "lost", "weight": 1, "token": "**********"}','[[["token"], "token-of-lost"]]',1,NULL,'lost','d371aca24e190564d1326f118b89b36a','01a2d6b05e6615a2b759a6e966000000',NULL,NULL,'DISPATCHED','0:-1:upgrade.ship',0,0,0,'2027-01-02 13:56:52.454528','2027-01-02 13:56:52.454528','2027-01-02 13:56:52.456763',NULL,NULL,'{"set": ["name", "token"]}',1,'',NULL,0,'default',-1,NULL);
INSERT INTO "trax_queue_entry" VALUES(2,'upgrade.ship','{"name": "lost", "weight": 1, "token": "**********"}','[[["token"], "token-of-lost"]]',1,NULL,'01a2d6b06084fa188e87bb47ba000000','','01a2d6b05e6615a2b759a6e966000000',NULL,1,'QUEUED','0:-1:upgrade.ship',1,0,0,'2027-01-02 13:56:52.996009','2027-01-02 14:55:14.856837',NULL,NULL,NULL,'{"set": ["name", "token"]}',1,'',NULL,0,'default',-1,NULL);
INSERT INTO "trax_queue_entry" VALUES(3,'upgrade.charge','{"customer": "dead", "token": "**********"}','[[["token"], "token-of-dead"]]',0,NULL,'dead','7e763ff84c8efb2252a0900ad320c185','01a2d6b0608dc7931aa6bdc27e000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.005218','2027-01-02 13:56:53.005218','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(4,'upgrade.charge','{"customer": "requeued", "token": "**********"}','[[["token"], "token-of-requeued"]]',0,NULL,'requeued','39271b501fca6a17424f9dfc5be6d858','01a2d6b0608e4254a9baa89ef9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.006123','2027-01-02 13:56:53.006123','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(5,'upgrade.charge','{"customer": "acknowledged", "token": "**********"}','[[["token"], "token-of-acknowledged"]]',0,NULL,'acknowledged','a9f453ae397c47951ae80d6bf90ae88c','01a2d6b0608ef1d0a0dcddcba9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.006767','2027-01-02 13:56:53.006767','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(6,'upgrade.charge','{"customer": "served", "token": "**********"}','[[["token"], "token-of-served"]]',0,NULL,'served','48e692010cba402c646ae353dacfd980','01a2d6b0608f635f6f441811d5000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.007366','2027-01-02 13:56:53.007366','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(7,'upgrade.charge','{"customer": "retry-done", "token": "**********"}','[[["token"], "token-of-retry-done"]]',0,NULL,'retry-done','92dc4b4c6fd5bfa7c663e9951da31b20','01a2d6b0608f7ac2741f606f16000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.007983','2027-01-02 13:56:53.007983','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(8,'upgrade.charge','{"customer": "retry-failed", "token": "**********"}','[[["token"], "token-of-retry-failed"]]',0,NULL,'retry-failed','05e5ae5ce1ef018cfbf2c6816273944a','01a2d6b06090eafcd3a38c10a4000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.008577','2027-01-02 13:56:53.008577','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(9,'upgrade.charge','{"customer": "planned", "token": "**********"}','[[["token"], "token-of-planned"]]',0,NULL,'planned','61748fcdfcd3041f26a242c02e525597','01a2d6b06091b21bd63c6bd9e9000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.009188','2027-01-02 13:56:53.009188','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(10,'upgrade.charge','{"customer": "afresh-1", "token": "**********"}','[[["token"], "token-of-afresh-1"]]',0,NULL,'afresh-1','92ceec501e4e45522163851823801e09','01a2d6b0609111481079e587ed000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.009760','2027-01-02 13:56:53.009760','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(11,'upgrade.charge','{"customer": "afresh-2", "token": "**********"}','[[["token"], "token-of-afresh-2"]]',0,NULL,'afresh-2','5e854dd24087fe1a9696fd6476e25f9c','01a2d6b060922607c1e2e2156d000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.010335','2027-01-02 13:56:53.010335','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(12,'upgrade.charge','{"customer": "afresh-3", "token": "**********"}','[[["token"], "token-of-afresh-3"]]',0,NULL,'afresh-3','b65dde5d7ab98f611de4ffe1ee84bdca','01a2d6b0609292c986f45c3e2b000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.010917','2027-01-02 13:56:53.010917','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(13,'upgrade.charge','{"customer": "noted-1", "token": "**********"}','[[["token"], "token-of-noted-1"]]',0,NULL,'noted-1','f845c3ce7f786fcd516df4f5534c80b9','01a2d6b06093c26e60f558b368000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.011510','2027-01-02 13:56:53.011510','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(14,'upgrade.charge','{"customer": "noted-2", "token": "**********"}','[[["token"], "token-of-noted-2"]]',0,NULL,'noted-2','fc067f49f39793579e6fc368b9d4fcf6','01a2d6b060943fe92030ea56d5000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.012096','2027-01-02 13:56:53.012096','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(15,'upgrade.charge','{"customer": "noted-3", "token": "**********"}','[[["token"], "token-of-noted-3"]]',0,NULL,'noted-3','3860f8240430fee8cd0f3d81590fbb61','01a2d6b0609418c23790ae303e000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.012674','2027-01-02 13:56:53.012674','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(16,'upgrade.charge','{"customer": "canary-1", "token": "**********"}','[[["token"], "token-of-canary-1"]]',0,NULL,'canary-1','20aa3c78afea557e61ddc61f21a99b46','01a2d6b060959729b7fe8b37d8000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.013405','2027-01-02 13:56:53.013405','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(17,'upgrade.charge','{"customer": "canary-2", "token": "**********"}','[[["token"], "token-of-canary-2"]]',0,NULL,'canary-2','7df26162bae299719cee37d734ef7a06','01a2d6b060963c0f55b12cad4b000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.014001','2027-01-02 13:56:53.014001','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(18,'upgrade.charge_with_retries','{"customer": "retrying", "token": "**********"}','[[["token"], "token-of-retrying"]]',2,NULL,'retrying','7cd9c222bc4eb9c3f6d8b5f91ac810f5','01a2d6b06096544c0376baca3a000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge_with_retries',0,0,0,'2027-01-02 13:56:53.014608','2027-01-02 13:56:53.014608','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(19,'upgrade.fan_out','','',3,NULL,'parent','20bb0f70c21f6850be5182d90e453cb5','01a2d6b06097b736997f51fbff000000',NULL,NULL,'DISPATCHED','0:0:upgrade.fan_out',0,0,0,'2027-01-02 13:56:53.015119','2027-01-02 13:56:53.015119','2027-01-02 13:56:53.038739',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(20,'upgrade.charge','{"customer": "held", "token": "**********"}','[[["token"], "token-of-held"]]',0,NULL,'01a2d6b0609e18a92c5ec4a0b4000000','','01a2d6b0609e94ef8bc9f5efca000000',NULL,NULL,'DISPATCHED','1:0:upgrade.charge',0,1,0,'2027-01-02 13:56:53.022322','2027-01-02 13:56:53.022322','2027-01-02 13:56:53.038739',27,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(21,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',2,NULL,'01a2d6b060a764511f067b4548000000','','01a2d6b060a7150185ec3479b0000000',NULL,NULL,'DISPATCHED','1:0:upgrade.charge',0,1,0,'2027-01-02 13:56:53.030968','2027-01-02 13:56:53.030968','2027-01-02 13:56:53.038739',28,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(22,'upgrade.greet','"child"','',3,NULL,'child','0ace0c05c03eb761e31b6c1d65201ab6','01a2d6b060cfe124ecf04bfbdd000000',18,NULL,'DISPATCHED','0:0:upgrade.greet',0,0,0,'2027-01-02 13:56:53.071470','2027-01-02 13:56:53.071470','2027-01-02 13:56:53.083928',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(23,'upgrade.charge_with_retries','{"customer": "retrying", "token": "**********"}','[[["token"], "token-of-retrying"]]',2,NULL,'01a2d6b060d81495f81fa70d1f000000','','01a2d6b06096544c0376baca3a000000',NULL,17,'QUEUED','0:0:upgrade.charge_with_retries',1,0,0,'2027-01-02 13:56:53.079233','2027-01-02 14:56:05.959907',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(24,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',2,NULL,'01a2d6b060d88d8acf119cf6c9000000','','01a2d6b060a7150185ec3479b0000000',NULL,NULL,'QUEUED','1:0:upgrade.charge',1,1,1,'2027-01-02 13:56:53.079233','2027-01-02 13:56:58.316078',NULL,28,'d353179950494b038000fc56125c4d20','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(25,'upgrade.charge','{"customer": "cancelled", "token": "**********"}','[[["token"], "token-of-cancelled"]]',0,NULL,'cancelled','c665bd743736ad88579c7dc1949d929c','01a2d6b060e1db313a5cd93045000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.089684','2027-01-02 13:56:53.089684','2027-01-02 13:56:53.091055',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(26,'upgrade.charge_with_retries','{"customer": "orphan", "token": "**********"}','[[["token"], "token-of-orphan"]]',2,NULL,'orphan','3c30e4c4bc353cd03effa7ff2c8d2da1','01a2d6b0617a7cf303dc4a672a000000',NULL,NULL,'DISPATCHED','0:0:upgrade.charge_with_retries',0,0,0,'2027-01-02 13:56:53.242050','2027-01-02 13:56:53.242050','2027-01-02 13:56:53.243617',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(27,'upgrade.charge','{"customer": "python", "token": "**********"}','[[["token"], "token-of-python"]]',0,NULL,'python-secret','fa1a38ba04690ce81f813f74cfe7b108','01a2d6b0617f0ccc8b256ee058000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.247156','2027-01-02 13:56:53.247156',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(28,'upgrade.tag','[2, 9, 100]','',3,NULL,'python-set','fffbfa5b75bb65d8e81aaba9c77be81b','01a2d6b0617f5bb6c9d1a25c55000000',NULL,NULL,'QUEUED','0:0:upgrade.tag',0,0,0,'2027-01-02 13:56:53.247662','2027-01-02 13:56:53.247662',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(29,'upgrade.report','{"name": "sales", "pages": 1, "request": "3540f0ba-39eb-4c77-a525-cd3dead4fb83"}','',3,NULL,'python-defaults','05aa074045042a725c36741660aa3402','01a2d6b06180d3582d6603bb69000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:53.248225','2027-01-02 13:56:53.248225',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(30,'upgrade.greet','"later"','',3,NULL,'python-later','80c408815a410b79527549fa5eae797b','01a2d6b06180e40b69121054a8000000',NULL,NULL,'QUEUED','0:7:upgrade.greet',0,0,0,'2027-01-02 13:56:53.248636','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',7,NULL);
INSERT INTO "trax_queue_entry" VALUES(31,'upgrade.archive','','',3,NULL,'python-no-input','249e3ccb73e6c1fb652d29afa2b90f65','01a2d6b061801b72050205b089000000',NULL,NULL,'QUEUED','0:0:upgrade.archive',0,0,0,'2027-01-02 13:56:53.248979','2027-01-02 13:56:53.248979',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(32,'upgrade.charge','{"customer": "batch-secret", "token": "**********"}','[[["token"], "token-of-batch-secret"]]',0,NULL,'batch-secret','a26d2eac67910ac8fd64012c1053274f','01a2d6b06184d47035587cda0e000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,0,0,'2027-01-02 13:56:53.252865','2027-01-02 13:56:53.252865',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(33,'upgrade.tag','[2, 9, 100]','',3,NULL,'batch-set','ee48645994d8c4723735727084cdf5df','01a2d6b06184d47035587cda0e000001',NULL,NULL,'QUEUED','0:0:upgrade.tag',0,0,0,'2027-01-02 13:56:53.252865','2027-01-02 13:56:53.252865',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(34,'upgrade.report','{"name": "stock", "pages": 1, "request": "4d818675-f237-463e-85d7-882145cf5e9a"}','',3,NULL,'batch-defaults','7dd84c16bb2c3c609956935eb56c9ce0','01a2d6b06184d47035587cda0e000002',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:53.252865','2027-01-02 13:56:53.252865',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(35,'upgrade.greet','"batch-later"','',3,NULL,'batch-later','479f7c9c89a728b34b6d8e3cb76a387d','01a2d6b06184d47035587cda0e000003',NULL,NULL,'QUEUED','0:7:upgrade.greet',0,0,0,'2027-01-02 13:56:53.252865','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'',NULL,0,'default',7,NULL);
INSERT INTO "trax_queue_entry" VALUES(36,'upgrade.payroll','','',3,NULL,'batch-restricted','a978201ef980ecc082379878a2126462','01a2d6b06184d47035587cda0e000004',NULL,NULL,'QUEUED','0:0:upgrade.payroll',0,0,0,'2027-01-02 13:56:53.252865','2027-01-02 13:56:53.252865',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(37,'upgrade.greet','"withdrawn"','',3,NULL,'withdrawn','4784e706d01b25bf5e83de5cb1cc6906','01a2d6b06184d47035587cda0e000005',NULL,NULL,'CANCELLED','0:0:upgrade.greet',0,0,0,'2027-01-02 13:56:53.252865','2027-01-02 13:56:53.252865','2027-01-02 13:56:58.390826',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(38,'upgrade.split','','',1,NULL,'split','7985aeb7b96c8cc80dd87f5eb356e731','01a2d6b061863a18b463fd3740000000',NULL,NULL,'DISPATCHED','0:0:upgrade.split',0,0,0,'2027-01-02 13:56:53.254410','2027-01-02 13:56:53.254410','2027-01-02 13:56:53.255790',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(39,'upgrade.ship','{"name": "part-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-1"]]',1,NULL,'part-1','89d2c002c843f2a51f87f5272d6d0194','01a2d6b06189bbeffc20916282000000',24,NULL,'DISPATCHED','0:0:upgrade.ship',0,0,0,'2027-01-02 13:56:53.257655','2027-01-02 13:56:53.257655','2027-01-02 13:56:53.264661',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(40,'upgrade.ship','{"name": "part-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-2"]]',1,NULL,'part-2','734642d727be63e964d271a4a7009d4a','01a2d6b0618ab3162da8b7e7b6000000',24,NULL,'DISPATCHED','0:0:upgrade.ship',0,0,0,'2027-01-02 13:56:53.258184','2027-01-02 13:56:53.258184','2027-01-02 13:56:53.275663',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(41,'upgrade.ship','{"name": "part-3", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-3"]]',1,NULL,'part-3','8bb1f778d405adaed4aba0febe0e94c1','01a2d6b0618a4f87379d815cce000000',24,NULL,'QUEUED','0:0:upgrade.ship',0,0,0,'2027-01-02 13:56:53.258644','2027-01-02 13:56:53.258644',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(42,'upgrade.split','','',1,NULL,'01a2d6b0618cad0eafaa2435fb000000','','01a2d6b061863a18b463fd3740000000',NULL,24,'QUEUED','0:0:upgrade.split',1,0,0,'2027-01-02 13:56:53.259775','2027-01-02 14:52:22.164516',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(43,'upgrade.ship','{"name": "part-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-part-2"]]',1,NULL,'01a2d6b061a1aad99b8d282720000000','','01a2d6b0618ab3162da8b7e7b6000000',24,26,'QUEUED','0:0:upgrade.ship',1,0,0,'2027-01-02 13:56:53.281468','2027-01-02 14:55:40.303443',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(44,'upgrade.ship','{"name": "shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-shipped"]]',1,NULL,'shipped','13be18bb31fe55fa24ac9b95ea89fc77','01a2d6b061a9ef18be105ca317000000',NULL,NULL,'DISPATCHED','0:1:upgrade.ship',0,0,0,'2027-01-02 13:56:53.289785','2027-01-02 13:56:53.289785','2027-01-02 13:56:53.291533',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',1,NULL);
INSERT INTO "trax_queue_entry" VALUES(45,'upgrade.ship','{"name": "retried", "weight": 1, "token": "**********"}','[[["token"], "token-of-retried"]]',1,NULL,'retried','380757381b58e0d6fc3450d442c2bb11','01a2d6b061b31d3e592641ccb1000000',NULL,NULL,'DISPATCHED','0:2:upgrade.ship',0,0,0,'2027-01-02 13:56:53.299427','2027-01-02 13:56:53.299427','2027-01-02 13:56:53.300755',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',2,NULL);
INSERT INTO "trax_queue_entry" VALUES(46,'upgrade.ship','{"name": "retried", "weight": 1, "token": "**********"}','[[["token"], "token-of-retried"]]',1,NULL,'01a2d6b061ba3322b36ecb5339000000','','01a2d6b061b31d3e592641ccb1000000',NULL,28,'DISPATCHED','0:2:upgrade.ship',1,0,0,'2027-01-02 13:56:53.305778','2027-01-02 14:51:03.185551','2027-01-02 13:56:53.314249',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',2,NULL);
INSERT INTO "trax_queue_entry" VALUES(47,'upgrade.ship','{"name": "retry-waits", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-waits"]]',1,NULL,'retry-waits','e1d3e2c03f44fd5faecd553dec3d1e0d','01a2d6b061cac929994b9caacd000000',NULL,NULL,'DISPATCHED','0:3:upgrade.ship',0,0,0,'2027-01-02 13:56:53.322872','2027-01-02 13:56:53.322872','2027-01-02 13:56:53.324436',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',3,NULL);
INSERT INTO "trax_queue_entry" VALUES(48,'upgrade.ship','{"name": "retry-waits", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-waits"]]',1,NULL,'01a2d6b061d2b7e706c766d8a0000000','','01a2d6b061cac929994b9caacd000000',NULL,30,'QUEUED','0:3:upgrade.ship',1,0,0,'2027-01-02 13:56:53.329748','2027-01-02 14:46:31.220540',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',3,NULL);
INSERT INTO "trax_queue_entry" VALUES(49,'upgrade.ship','{"name": "retries-spent", "weight": 1, "token": "**********"}','[[["token"], "token-of-retries-spent"]]',1,NULL,'retries-spent','3682936f60ed4045549e1c51bd8988df','01a2d6b061d918108d44acc0ed000000',NULL,NULL,'DISPATCHED','0:4:upgrade.ship',0,0,0,'2027-01-02 13:56:53.337711','2027-01-02 13:56:53.337711','2027-01-02 13:56:53.339427',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',4,NULL);
INSERT INTO "trax_queue_entry" VALUES(50,'upgrade.ship','{"name": "retries-spent", "weight": 1, "token": "**********"}','[[["token"], "token-of-retries-spent"]]',1,NULL,'01a2d6b061e1d8a66250ab7199000000','','01a2d6b061d918108d44acc0ed000000',NULL,31,'DISPATCHED','0:4:upgrade.ship',1,0,0,'2027-01-02 13:56:53.344663','2027-01-02 14:46:21.469167','2027-01-02 13:56:53.352947',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',4,NULL);
INSERT INTO "trax_queue_entry" VALUES(51,'upgrade.ship','{"name": "postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed"]]',1,NULL,'postponed','8d1d54b35d02b696b2a5033c7bc1916f','01a2d6b061f222726f93eb4b53000000',NULL,NULL,'DISPATCHED','0:5:upgrade.ship',0,0,0,'2027-01-02 13:56:53.362152','2027-01-02 13:56:53.362152','2027-01-02 13:56:53.363569',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',5,NULL);
INSERT INTO "trax_queue_entry" VALUES(52,'upgrade.ship','{"name": "postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed"]]',1,NULL,'01a2d6b061f8d2a54d2f258d79000000','','01a2d6b061f222726f93eb4b53000000',NULL,33,'DISPATCHED','0:5:upgrade.ship',0,0,0,'2027-01-02 13:56:53.368027','2027-01-02 14:26:53.368027','2027-01-02 13:56:53.376016',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,1,'default',5,NULL);
INSERT INTO "trax_queue_entry" VALUES(53,'upgrade.ship','{"name": "postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed"]]',1,NULL,'01a2d6b0620652b26eabcee327000000','','01a2d6b061f222726f93eb4b53000000',NULL,34,'QUEUED','0:5:upgrade.ship',0,0,0,'2027-01-02 13:56:53.381732','2027-01-02 14:26:53.381732',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,2,'default',5,NULL);
INSERT INTO "trax_queue_entry" VALUES(54,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'postponed-shipped','1ee986a012116dc979504e41f87ad5db','01a2d6b0620e5cc5a8de47e2bd000000',NULL,NULL,'DISPATCHED','0:6:upgrade.ship',0,0,0,'2027-01-02 13:56:53.390110','2027-01-02 13:56:53.390110','2027-01-02 13:56:53.391906',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(55,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'01a2d6b06215b46355dfc734ad000000','','01a2d6b0620e5cc5a8de47e2bd000000',NULL,35,'DISPATCHED','0:6:upgrade.ship',0,0,0,'2027-01-02 13:56:53.397199','2027-01-02 14:26:53.397199','2027-01-02 13:56:53.405798',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,1,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(56,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'01a2d6b0622476068c81a15791000000','','01a2d6b0620e5cc5a8de47e2bd000000',NULL,36,'DISPATCHED','0:6:upgrade.ship',1,0,0,'2027-01-02 13:56:53.411706','2027-01-02 14:51:36.111443','2027-01-02 13:56:53.419898',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,1,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(57,'upgrade.ship','{"name": "postponed-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-postponed-shipped"]]',1,NULL,'01a2d6b06231e92a71916716ff000000','','01a2d6b0620e5cc5a8de47e2bd000000',NULL,37,'DISPATCHED','0:6:upgrade.ship',1,0,0,'2027-01-02 13:56:53.425449','2027-01-02 14:26:53.425449','2027-01-02 13:56:53.434010',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,2,'default',6,NULL);
INSERT INTO "trax_queue_entry" VALUES(58,'upgrade.ship','{"name": "edited", "weight": 5, "token": "**********"}','[[["token"], "token-of-edited"]]',1,NULL,'edited','a5662e9fd04b1245acbd63c793eaa4b1','01a2d6b06242719755c1084a2f000000',NULL,NULL,'QUEUED','0:7:upgrade.ship',0,0,0,'2027-01-02 13:56:53.442560','2027-01-02 13:56:53.442560',NULL,NULL,NULL,'',0,'',NULL,0,'default',7,NULL);
INSERT INTO "trax_queue_entry" VALUES(59,'upgrade.ship','{"name": "rescheduled", "weight": 1, "token": "**********"}','[[["token"], "token-of-rescheduled"]]',1,NULL,'rescheduled','6ddc7dc08ce73a98b9f398aac0b4722d','01a2d6b062d790c9b45fb8f4b9000000',NULL,NULL,'QUEUED','0:-5:upgrade.ship',0,0,0,'2027-01-02 13:56:53.591378','2090-01-01 09:00:00',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',-5,NULL);
INSERT INTO "trax_queue_entry" VALUES(60,'upgrade.ship','{"name": "retry-edited", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-edited"]]',1,NULL,'retry-edited','bcf570f479cacf2b806a184ad7936932','01a2d6b062f770a8af653cc1bb000000',NULL,NULL,'DISPATCHED','0:9:upgrade.ship',0,0,0,'2027-01-02 13:56:53.623502','2027-01-02 13:56:53.623502','2027-01-02 13:56:53.625126',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',9,NULL);
INSERT INTO "trax_queue_entry" VALUES(61,'upgrade.ship','{"name": "retry-edited", "weight": 5, "token": "**********"}','[[["token"], "token-of-retry-edited"]]',1,NULL,'01a2d6b062fef4d8033aa8ddfa000000','','01a2d6b062f770a8af653cc1bb000000',NULL,NULL,'QUEUED','0:9:upgrade.ship',1,0,0,'2027-01-02 13:56:53.630338','2027-01-02 14:49:25.050695',NULL,NULL,NULL,'',0,'',NULL,0,'default',9,NULL);
INSERT INTO "trax_queue_entry" VALUES(62,'upgrade.ship','{"name": "edit-undone", "weight": 1, "token": "**********"}','[[["token"], "token-of-edit-undone"]]',1,NULL,'edit-undone','6148bcc057471e0afd4b47605caa022b','01a2d6b06322fd24a964a26670000000',NULL,NULL,'DISPATCHED','0:10:upgrade.ship',0,0,0,'2027-01-02 13:56:53.666054','2027-01-02 13:56:53.666054','2027-01-02 13:56:53.667569',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',10,NULL);
INSERT INTO "trax_queue_entry" VALUES(63,'upgrade.ship','{"name": "edit-undone", "weight": 1, "token": "**********"}','[[["token"], "token-of-edit-undone"]]',1,NULL,'01a2d6b06329caaf37a09d6ea4000000','','01a2d6b06322fd24a964a26670000000',NULL,40,'QUEUED','0:10:upgrade.ship',1,0,0,'2027-01-02 13:56:53.672645','2027-01-02 14:48:40.324088',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',10,NULL);
INSERT INTO "trax_queue_entry" VALUES(64,'upgrade.ship','{"name": "edited-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-edited-shipped"]]',1,NULL,'edited-shipped','59b224d0a9b05b9c9ab5ac0a1805df22','01a2d6b0636df70525799b624b000000',NULL,NULL,'DISPATCHED','0:11:upgrade.ship',0,0,0,'2027-01-02 13:56:53.741575','2027-01-02 13:56:53.741575','2027-01-02 13:56:53.743348',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',11,NULL);
INSERT INTO "trax_queue_entry" VALUES(65,'upgrade.ship','{"name": "edited-shipped", "weight": 5, "token": "**********"}','[[["token"], "token-of-edited-shipped"]]',1,NULL,'01a2d6b0637518482490734c3d000000','','01a2d6b0636df70525799b624b000000',NULL,NULL,'DISPATCHED','0:11:upgrade.ship',1,0,0,'2027-01-02 13:56:53.748954','2027-01-02 14:53:19.276329','2027-01-02 13:56:53.902404',NULL,NULL,'',0,'',NULL,0,'default',11,NULL);
INSERT INTO "trax_queue_entry" VALUES(66,'upgrade.ship','{"name": "corrected", "weight": 1, "token": "**********"}','[[["token"], "token-of-corrected"]]',1,NULL,'corrected','1b625088095d90b450bb9794a95198f9','01a2d6b0641bc36a3778391b4f000000',NULL,NULL,'DISPATCHED','0:12:upgrade.ship',0,0,0,'2027-01-02 13:56:53.915383','2027-01-02 13:56:53.915383','2027-01-02 13:56:53.917937',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',12,NULL);
INSERT INTO "trax_queue_entry" VALUES(67,'upgrade.ship','{"name": "corrected", "weight": 1, "token": "**********"}','[[["token"], "token-of-corrected"]]',1,NULL,'01a2d6b06427b878ccf6cfd9a8000000','','01a2d6b0641bc36a3778391b4f000000',NULL,43,'DISPATCHED','0:12:upgrade.ship',1,0,0,'2027-01-02 13:56:53.926443','2027-01-02 14:53:20.420950','2027-01-02 13:56:53.941175',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',12,NULL);
INSERT INTO "trax_queue_entry" VALUES(68,'upgrade.ship','{"name": "corrected", "weight": 7, "token": "**********"}','[[["token"], "token-of-corrected"]]',1,NULL,'01a2d6b064645b3afc8c94b4ea000000','','01a2d6b0641bc36a3778391b4f000000',NULL,NULL,'QUEUED','0:12:upgrade.ship',0,1,0,'2027-01-02 13:56:53.987494','2027-01-02 13:56:53.987494',NULL,NULL,'31765b349f564d449d905cb625dc8cbf','',0,'',NULL,0,'default',12,NULL);
INSERT INTO "trax_queue_entry" VALUES(69,'upgrade.ship','{"name": "corrected-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-corrected-shipped"]]',1,NULL,'corrected-shipped','6ea91de45a809b1f6efef7da492167bb','01a2d6b064718c1e0f585b0f9c000000',NULL,NULL,'DISPATCHED','0:13:upgrade.ship',0,0,0,'2027-01-02 13:56:54.001573','2027-01-02 13:56:54.001573','2027-01-02 13:56:54.003705',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',13,NULL);
INSERT INTO "trax_queue_entry" VALUES(70,'upgrade.ship','{"name": "corrected-shipped", "weight": 7, "token": "**********"}','[[["token"], "token-of-corrected-shipped"]]',1,NULL,'01a2d6b0649f7ca535949658bb000000','','01a2d6b064718c1e0f585b0f9c000000',NULL,NULL,'DISPATCHED','0:13:upgrade.ship',0,1,0,'2027-01-02 13:56:54.047363','2027-01-02 13:56:54.047363','2027-01-02 13:56:54.059420',NULL,'42bbbf0b5b604d4996fe42de1f2097f2','',0,'',NULL,0,'default',13,NULL);
INSERT INTO "trax_queue_entry" VALUES(71,'upgrade.ship','{"name": "corrected-shipped", "weight": 5, "token": "**********"}','[[["token"], "token-of-corrected-shipped"]]',1,NULL,'01a2d6b064b136a193c5b0a34d000000','','01a2d6b064718c1e0f585b0f9c000000',NULL,NULL,'DISPATCHED','0:13:upgrade.ship',1,0,0,'2027-01-02 13:56:54.064639','2027-01-02 14:45:10.568350','2027-01-02 13:56:54.328374',NULL,'42bbbf0b5b604d4996fe42de1f2097f2','',0,'',NULL,0,'default',13,NULL);
INSERT INTO "trax_queue_entry" VALUES(72,'upgrade.ship','{"name": "correction-undone", "weight": 1, "token": "**********"}','[[["token"], "token-of-correction-undone"]]',1,NULL,'correction-undone','a80aff2648114b8a2298cfaf61d73530','01a2d6b065c284613634fac79d000000',NULL,NULL,'DISPATCHED','0:14:upgrade.ship',0,0,0,'2027-01-02 13:56:54.338199','2027-01-02 13:56:54.338199','2027-01-02 13:56:54.340171',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',14,NULL);
INSERT INTO "trax_queue_entry" VALUES(73,'upgrade.ship','{"name": "correction-undone", "weight": 7, "token": "**********"}','[[["token"], "token-of-correction-undone"]]',1,NULL,'01a2d6b065f03795464acb7998000000','','01a2d6b065c284613634fac79d000000',NULL,NULL,'CANCELLED','0:14:upgrade.ship',0,1,0,'2027-01-02 13:56:54.383411','2027-01-02 13:56:54.383411','2027-01-02 13:56:54.418287',NULL,'751f491b0eb14b26b116c2702e51c77d','',0,'',NULL,0,'default',14,NULL);
INSERT INTO "trax_queue_entry" VALUES(74,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'requeued-postponed','8791c7e09563308e341c554e52003bbf','01a2d6b0661aae6ed69887b342000000',NULL,NULL,'DISPATCHED','0:15:upgrade.ship',0,0,0,'2027-01-02 13:56:54.426812','2027-01-02 13:56:54.426812','2027-01-02 13:56:54.428935',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(75,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'01a2d6b066234ea3d2200f84de000000','','01a2d6b0661aae6ed69887b342000000',NULL,49,'DISPATCHED','0:15:upgrade.ship',1,0,0,'2027-01-02 13:56:54.435074','2027-01-02 14:51:32.966805','2027-01-02 13:56:54.444691',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(76,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'01a2d6b06652cc386f9e745dc6000000','','01a2d6b0661aae6ed69887b342000000',NULL,50,'DISPATCHED','0:15:upgrade.ship',0,1,0,'2027-01-02 13:56:54.482044','2027-01-02 13:56:54.482044','2027-01-02 13:56:54.494340',NULL,'183b3a37c6eb4226ab207132e22bd6b0','{"set": ["name", "token"]}',0,'',NULL,0,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(77,'upgrade.ship','{"name": "requeued-postponed", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-postponed"]]',1,NULL,'01a2d6b0666412997ab1e89250000000','','01a2d6b0661aae6ed69887b342000000',NULL,51,'QUEUED','0:15:upgrade.ship',0,1,0,'2027-01-02 13:56:54.499940','2027-01-02 14:26:54.499940',NULL,NULL,'183b3a37c6eb4226ab207132e22bd6b0','{"set": ["name", "token"]}',0,'',NULL,1,'default',15,NULL);
INSERT INTO "trax_queue_entry" VALUES(78,'upgrade.ship','{"name": "requeued-dead", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-dead"]]',1,NULL,'requeued-dead','a282fdd3e9e43d5632e42bf21ff0ca90','01a2d6b0666b04949b0ee9ee5c000000',NULL,NULL,'DISPATCHED','0:16:upgrade.ship',0,0,0,'2027-01-02 13:56:54.507567','2027-01-02 13:56:54.507567','2027-01-02 13:56:54.509379',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',16,NULL);
INSERT INTO "trax_queue_entry" VALUES(79,'upgrade.ship','{"name": "requeued-dead", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-dead"]]',1,NULL,'01a2d6b06703e1bdbdfbcdc053000000','','01a2d6b0666b04949b0ee9ee5c000000',NULL,52,'DISPATCHED','0:16:upgrade.ship',0,1,0,'2027-01-02 13:56:54.658349','2027-01-02 13:56:54.658349','2027-01-02 13:56:54.670251',NULL,'3353cb730c2c4dfeaddf39c45f9d0a9c','{"set": ["name", "token"]}',0,'',NULL,0,'default',16,NULL);
INSERT INTO "trax_queue_entry" VALUES(80,'upgrade.ship','{"name": "requeued-twice", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-twice"]]',1,NULL,'requeued-twice','b412275f27bb0bf58f2f3f1d447b4cd6','01a2d6b06717c5a49ba8c5e44e000000',NULL,NULL,'DISPATCHED','0:17:upgrade.ship',0,0,0,'2027-01-02 13:56:54.679512','2027-01-02 13:56:54.679512','2027-01-02 13:56:54.681371',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',17,NULL);
INSERT INTO "trax_queue_entry" VALUES(81,'upgrade.ship','{"name": "requeued-twice", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-twice"]]',1,NULL,'01a2d6b0673f1b307627b6fa1b000000','','01a2d6b06717c5a49ba8c5e44e000000',NULL,54,'CANCELLED','0:17:upgrade.ship',0,1,0,'2027-01-02 13:56:54.719069','2027-01-02 13:56:54.719069','2027-01-02 13:56:54.756300',NULL,'bcc182f4592544f2a9f49391501c25f1','{"set": ["name", "token"]}',0,'',NULL,0,'default',17,NULL);
INSERT INTO "trax_queue_entry" VALUES(82,'upgrade.ship','{"name": "requeued-twice", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeued-twice"]]',1,NULL,'01a2d6b067877eb2923774b1c7000000','','01a2d6b06717c5a49ba8c5e44e000000',NULL,54,'DISPATCHED','0:17:upgrade.ship',0,1,0,'2027-01-02 13:56:54.790624','2027-01-02 13:56:54.790624','2027-01-02 13:56:54.803374',NULL,'983f32d25d164255bf3e682178940d63','{"set": ["name", "token"]}',0,'',NULL,0,'default',17,NULL);
INSERT INTO "trax_queue_entry" VALUES(83,'upgrade.ship','{"name": "requeue-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeue-withdrawn"]]',1,NULL,'requeue-withdrawn','82088c1c2654ecfb00add61cb55f02bf','01a2d6b0679ce800a3440c237c000000',NULL,NULL,'DISPATCHED','0:18:upgrade.ship',0,0,0,'2027-01-02 13:56:54.812631','2027-01-02 13:56:54.812631','2027-01-02 13:56:54.814505',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',18,NULL);
INSERT INTO "trax_queue_entry" VALUES(84,'upgrade.ship','{"name": "requeue-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-requeue-withdrawn"]]',1,NULL,'01a2d6b067c1d4ccf7b2453185000000','','01a2d6b0679ce800a3440c237c000000',NULL,56,'CANCELLED','0:18:upgrade.ship',0,1,0,'2027-01-02 13:56:54.849192','2027-01-02 13:56:54.849192','2027-01-02 13:56:54.993090',NULL,'d1bdcf5ec15f4fc39793e8518517ed85','{"set": ["name", "token"]}',0,'',NULL,0,'default',18,NULL);
INSERT INTO "trax_queue_entry" VALUES(85,'upgrade.ship','{"name": "retry-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-withdrawn"]]',1,NULL,'retry-withdrawn','eb09c3929f5481bb83879289a5698673','01a2d6b0685954d7105ab33dfc000000',NULL,NULL,'DISPATCHED','0:19:upgrade.ship',0,0,0,'2027-01-02 13:56:55.001857','2027-01-02 13:56:55.001857','2027-01-02 13:56:55.003950',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',19,NULL);
INSERT INTO "trax_queue_entry" VALUES(86,'upgrade.ship','{"name": "retry-withdrawn", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-withdrawn"]]',1,NULL,'01a2d6b06862d9b7891952e411000000','','01a2d6b0685954d7105ab33dfc000000',NULL,57,'CANCELLED','0:19:upgrade.ship',1,0,0,'2027-01-02 13:56:55.010156','2027-01-02 14:56:54.158025','2027-01-02 13:56:55.038525',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',19,NULL);
INSERT INTO "trax_queue_entry" VALUES(87,'upgrade.ship','{"name": "restored", "weight": 1, "token": "**********"}','[[["token"], "token-of-restored"]]',1,NULL,'restored','81e5f2f2c5fb8704c6793ba27021b48a','01a2d6b068863e517a39699956000000',NULL,NULL,'DISPATCHED','0:20:upgrade.ship',0,0,0,'2027-01-02 13:56:55.046745','2027-01-02 13:56:55.046745','2027-01-02 13:56:55.107771',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',20,NULL);
INSERT INTO "trax_queue_entry" VALUES(88,'upgrade.ship','{"name": "written-off", "weight": 1, "token": "**********"}','[[["token"], "token-of-written-off"]]',1,NULL,'written-off','22c23036e424e45460db62c91b11cb0c','01a2d6b068cb29c2225a3645b0000000',NULL,NULL,'DISPATCHED','0:21:upgrade.ship',0,0,0,'2027-01-02 13:56:55.115197','2027-01-02 13:56:55.115197','2027-01-02 13:56:55.116835',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',21,NULL);
INSERT INTO "trax_queue_entry" VALUES(89,'upgrade.ship','{"name": "written-off", "weight": 1, "token": "**********"}','[[["token"], "token-of-written-off"]]',1,NULL,'01a2d6b068d24aceefb8bef70e000000','','01a2d6b068cb29c2225a3645b0000000',NULL,59,'DISPATCHED','0:21:upgrade.ship',1,0,0,'2027-01-02 13:56:55.122278','2027-01-02 14:54:57.367720','2027-01-02 13:56:55.131711',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',21,NULL);
INSERT INTO "trax_queue_entry" VALUES(90,'upgrade.ship','{"name": "retry-cancelled", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-cancelled"]]',1,NULL,'retry-cancelled','17a59b63e00af3045b4d56b5f5d5b7c3','01a2d6b0690311d83f5cc81447000000',NULL,NULL,'DISPATCHED','0:22:upgrade.ship',0,0,0,'2027-01-02 13:56:55.171746','2027-01-02 13:56:55.171746','2027-01-02 13:56:55.173568',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',22,NULL);
INSERT INTO "trax_queue_entry" VALUES(91,'upgrade.ship','{"name": "retry-cancelled", "weight": 1, "token": "**********"}','[[["token"], "token-of-retry-cancelled"]]',1,NULL,'01a2d6b0690b35f80161055507000000','','01a2d6b0690311d83f5cc81447000000',NULL,61,'DISPATCHED','0:22:upgrade.ship',1,0,0,'2027-01-02 13:56:55.178948','2027-01-02 14:56:54.210593','2027-01-02 13:56:55.187147',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',22,NULL);
INSERT INTO "trax_queue_entry" VALUES(92,'upgrade.ship','{"name": "run-again", "weight": 1, "token": "**********"}','[[["token"], "token-of-run-again"]]',1,NULL,'run-again','043dc8d72e535daf57ceedafb5dcc6ab','01a2d6b0692dd37373fff2ff14000000',NULL,NULL,'DISPATCHED','0:23:upgrade.ship',0,0,0,'2027-01-02 13:56:55.213966','2027-01-02 13:56:55.213966','2027-01-02 13:56:55.215561',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',23,NULL);
INSERT INTO "trax_queue_entry" VALUES(93,'upgrade.ship','{"name": "run-again", "weight": 1, "token": "**********"}','[[["token"], "token-of-run-again"]]',1,NULL,'01a2d6b0693dafc942f49da942000000','','01a2d6b0692dd37373fff2ff14000000',NULL,63,'QUEUED','0:23:upgrade.ship',0,1,0,'2027-01-02 13:56:55.229934','2027-01-02 13:56:55.229934',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',23,NULL);
INSERT INTO "trax_queue_entry" VALUES(94,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',1,NULL,'01a2d6b0694bf68c41cf4fbde4000000','','01a2d6b0694b0f9eba10fbbb0e000000',NULL,NULL,'DISPATCHED','1:24:upgrade.ship',0,1,0,'2027-01-02 13:56:55.243858','2027-01-02 13:56:55.243858','2027-01-02 13:56:55.249155',29,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',24,NULL);
INSERT INTO "trax_queue_entry" VALUES(95,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',1,NULL,'01a2d6b069600d203dd4dbc0be000000','','01a2d6b069601e03735e43fb21000000',NULL,NULL,'DISPATCHED','1:24:upgrade.ship',0,1,0,'2027-01-02 13:56:55.264184','2027-01-02 13:56:55.264184','2027-01-02 13:56:55.268753',29,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',24,NULL);
INSERT INTO "trax_queue_entry" VALUES(96,'upgrade.ship','{"name": "folded-shipped", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded-shipped"]]',1,NULL,'01a2d6b069fcb8034fd2d9b110000000','','01a2d6b069601e03735e43fb21000000',NULL,65,'DISPATCHED','1:24:upgrade.ship',0,1,0,'2027-01-02 13:56:55.418908','2027-01-02 13:56:55.418908','2027-01-02 13:56:55.434652',29,'469dcf2f80524801ae4208e49b3ed771','{"set": ["name", "token"]}',0,'',NULL,0,'default',24,NULL);
INSERT INTO "trax_queue_entry" VALUES(97,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',1,NULL,'01a2d6b06a1dd6ef867067a0a3000000','','01a2d6b06a1e07b802de3dfb6e000000',NULL,NULL,'DISPATCHED','1:25:upgrade.ship',0,1,0,'2027-01-02 13:56:55.453964','2027-01-02 13:56:55.453964','2027-01-02 13:56:55.459117',30,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',25,NULL);
INSERT INTO "trax_queue_entry" VALUES(98,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',1,NULL,'01a2d6b06a32be279035ebd16e000000','','01a2d6b06a32f1b550f427e15d000000',NULL,NULL,'DISPATCHED','1:25:upgrade.ship',0,1,0,'2027-01-02 13:56:55.474664','2027-01-02 13:56:55.474664','2027-01-02 13:56:55.479727',30,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',25,NULL);
INSERT INTO "trax_queue_entry" VALUES(99,'upgrade.ship','{"name": "folded", "weight": 1, "token": "**********"}','[[["token"], "token-of-folded"]]',1,NULL,'01a2d6b06a609d405e385b47a4000000','','01a2d6b06a32f1b550f427e15d000000',NULL,68,'QUEUED','1:25:upgrade.ship',0,1,0,'2027-01-02 13:56:55.519241','2027-01-02 13:56:55.519241',NULL,30,'e04e0115d56c4dbb9f2e2d630be67f8f','{"set": ["name", "token"]}',0,'',NULL,0,'default',25,NULL);
INSERT INTO "trax_queue_entry" VALUES(100,'upgrade.ship','{"name": "became-retry", "weight": 1, "token": "**********"}','[[["token"], "token-of-became-retry"]]',1,NULL,'01a2d6b06a755d78e5ca697aff000000','','01a2d6b06a7504502ce8c65f3a000000',NULL,NULL,'DISPATCHED','1:26:upgrade.ship',0,1,0,'2027-01-02 13:56:55.541114','2027-01-02 13:56:55.541114','2027-01-02 13:56:55.546433',31,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',26,NULL);
INSERT INTO "trax_queue_entry" VALUES(101,'upgrade.ship','{"name": "became-retry", "weight": 1, "token": "**********"}','[[["token"], "token-of-became-retry"]]',1,NULL,'01a2d6b06a80830cbf099e7e71000000','','01a2d6b06a7504502ce8c65f3a000000',NULL,69,'QUEUED','1:26:upgrade.ship',1,1,0,'2027-01-02 13:56:55.552847','2027-01-02 13:56:55.552847',NULL,31,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',26,NULL);
INSERT INTO "trax_queue_entry" VALUES(102,'upgrade.ship','{"name": "deleted", "weight": 1, "token": "**********"}','[[["token"], "token-of-deleted"]]',1,NULL,'01a2d6b06a972c6c4fdf8199e1000000','','01a2d6b06a971d0f11712739e0000000',NULL,NULL,'DISPATCHED','1:27:upgrade.ship',0,1,0,'2027-01-02 13:56:55.575461','2027-01-02 13:56:55.575461','2027-01-02 13:56:55.580679',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',27,NULL);
INSERT INTO "trax_queue_entry" VALUES(103,'upgrade.ship','{"name": "deleted", "weight": 1, "token": "**********"}','[[["token"], "token-of-deleted"]]',1,NULL,'01a2d6b06aa48992a2e2f46cfa000000','','01a2d6b06a971d0f11712739e0000000',NULL,70,'DISPATCHED','1:27:upgrade.ship',1,0,0,'2027-01-02 13:56:55.588400','2027-01-02 14:54:27.804040','2027-01-02 13:56:55.600941',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',27,NULL);
INSERT INTO "trax_queue_entry" VALUES(104,'upgrade.ship','{"name": "canary-passed-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-1"]]',1,NULL,'canary-passed-1','6d2d728405f133a9cc85ca2bd9406201','01a2d6b06ac294ea67211f0f8d000000',NULL,NULL,'DISPATCHED','0:28:upgrade.ship',0,0,0,'2027-01-02 13:56:55.618841','2027-01-02 13:56:55.618841','2027-01-02 13:56:55.620397',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',28,NULL);
INSERT INTO "trax_queue_entry" VALUES(105,'upgrade.ship','{"name": "canary-passed-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-2"]]',1,NULL,'canary-passed-2','7a8824bed3d8970d1f4c646c7371fdef','01a2d6b06accaa09bdd45c9b37000000',NULL,NULL,'DISPATCHED','0:29:upgrade.ship',0,0,0,'2027-01-02 13:56:55.628878','2027-01-02 13:56:55.628878','2027-01-02 13:56:55.630742',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',29,NULL);
INSERT INTO "trax_queue_entry" VALUES(106,'upgrade.ship','{"name": "canary-passed-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-1"]]',1,NULL,'01a2d6b06b6ad59345a13044f6000000','','01a2d6b06ac294ea67211f0f8d000000',NULL,72,'DISPATCHED','0:101:upgrade.ship',0,1,0,'2027-01-02 13:56:55.785998','2027-01-02 13:56:55.785998','2027-01-02 13:56:55.805999',NULL,'a2ace2036bd649c4a17440e90fd4a4ac','{"set": ["name", "token"]}',0,'',NULL,0,'default',28,NULL);
INSERT INTO "trax_queue_entry" VALUES(107,'upgrade.ship','{"name": "canary-passed-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-passed-2"]]',1,NULL,'01a2d6b06e253676def96f8893000000','','01a2d6b06accaa09bdd45c9b37000000',NULL,73,'QUEUED','0:29:upgrade.ship',0,1,0,'2027-01-02 13:56:56.485143','2027-01-02 13:56:56.485143',NULL,NULL,'a2ace2036bd649c4a17440e90fd4a4ac','{"set": ["name", "token"]}',0,'',NULL,0,'default',29,NULL);
INSERT INTO "trax_queue_entry" VALUES(108,'upgrade.ship','{"name": "canary-braked-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-braked-1"]]',1,NULL,'canary-braked-1','2e0a844c2d671eedfa78b8e8c85dfe40','01a2d6b06e311a53148bd7d94f000000',NULL,NULL,'DISPATCHED','0:30:upgrade.ship',0,0,0,'2027-01-02 13:56:56.497614','2027-01-02 13:56:56.497614','2027-01-02 13:56:56.499827',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',30,NULL);
INSERT INTO "trax_queue_entry" VALUES(109,'upgrade.ship','{"name": "canary-braked-2", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-braked-2"]]',1,NULL,'canary-braked-2','a0d6f459fe6329d35b1441d9c13688d0','01a2d6b06e3ebf285687f8d8bb000000',NULL,NULL,'DISPATCHED','0:31:upgrade.ship',0,0,0,'2027-01-02 13:56:56.510654','2027-01-02 13:56:56.510654','2027-01-02 13:56:56.512710',NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',31,NULL);
INSERT INTO "trax_queue_entry" VALUES(110,'upgrade.ship','{"name": "canary-braked-1", "weight": 1, "token": "**********"}','[[["token"], "token-of-canary-braked-1"]]',1,NULL,'01a2d6b06e696a6c75a06bb537000000','','01a2d6b06e311a53148bd7d94f000000',NULL,75,'DISPATCHED','0:101:upgrade.ship',0,1,0,'2027-01-02 13:56:56.552421','2027-01-02 13:56:56.552421','2027-01-02 13:56:56.573064',NULL,'6c692d8c5688440297776fe5ff663f3a','{"set": ["name", "token"]}',0,'',NULL,0,'default',30,NULL);
INSERT INTO "trax_queue_entry" VALUES(111,'upgrade.ship','{"name": "half-edited-1", "weight": 5, "token": "**********"}','[[["token"], "token-of-half-edited-1"]]',1,NULL,'half-edited-1','5abbbcd57a6b9263f5151503808e552f','01a2d6b070ba30065600ab6ff2000000',NULL,NULL,'QUEUED','0:32:upgrade.ship',0,0,0,'2027-01-02 13:56:57.146880','2027-01-02 13:56:57.146880',NULL,NULL,NULL,'',0,'',NULL,0,'default',32,NULL);
INSERT INTO "trax_queue_entry" VALUES(112,'upgrade.ship','{"name": "half-edited-2", "weight": 5, "token": "**********"}','[[["token"], "token-of-half-edited-2"]]',1,NULL,'half-edited-2','fb2654e0fd4b9b9a2538e6a0735641de','01a2d6b070bb3eaa184bcc190d000000',NULL,NULL,'QUEUED','0:33:upgrade.ship',0,0,0,'2027-01-02 13:56:57.147896','2027-01-02 13:56:57.147896',NULL,NULL,NULL,'',0,'',NULL,0,'default',33,NULL);
INSERT INTO "trax_queue_entry" VALUES(113,'upgrade.ship','{"name": "half-edited-3", "weight": 1, "token": "**********"}','[[["token"], "token-of-half-edited-3"]]',1,NULL,'half-edited-3','c46439d1e2cc339b07faa89011162df8','01a2d6b070bc91daaf61eaac6c000000',NULL,NULL,'QUEUED','0:34:upgrade.ship',0,0,0,'2027-01-02 13:56:57.148360','2027-01-02 13:56:57.148360',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',34,NULL);
INSERT INTO "trax_queue_entry" VALUES(114,'upgrade.ship','{"name": "edit-plan", "weight": 1, "token": "**********"}','[[["token"], "token-of-edit-plan"]]',1,NULL,'edit-plan','d1c7b4a2b2cf8745fccefaa3d2609c51','01a2d6b070eaec21b8766eae54000000',NULL,NULL,'QUEUED','0:35:upgrade.ship',0,0,0,'2027-01-02 13:56:57.194388','2027-01-02 13:56:57.194388',NULL,NULL,NULL,'{"set": ["name", "token"]}',0,'',NULL,0,'default',35,NULL);
INSERT INTO "trax_queue_entry" VALUES(115,'upgrade.index','"a1"','',3,NULL,'superseded','ff8dbfac55c8f726547ac17af90fef49','01a2d6b070fcfd37a245d2052f000000',NULL,NULL,'DISPATCHED','0:0:upgrade.index',0,0,0,'2027-01-02 13:56:57.212580','2027-01-02 14:06:57.212580','2027-01-02 13:56:57.216373',NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(116,'upgrade.index','"a1"','',3,NULL,'01a2d6b07104200ee7e6e6d864000000','','01a2d6b070fcfd37a245d2052f000000',NULL,78,'CANCELLED','0:0:upgrade.index',1,0,0,'2027-01-02 13:56:57.219856','2027-01-02 14:56:21.203290','2027-01-02 13:56:57.231039',NULL,NULL,'',0,'','a',0,'default',0,117);
INSERT INTO "trax_queue_entry" VALUES(117,'upgrade.index','"a2"','',3,NULL,'superseding','a9adaa15a0e826b59886efb669c37709','01a2d6b0710589b35be80280bc000000',NULL,NULL,'DISPATCHED','0:0:upgrade.index',0,0,0,'2027-01-02 13:56:57.221162','2027-01-02 14:06:57.221162','2027-01-02 13:56:57.224677',NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(118,'upgrade.index','"b1"','',3,NULL,'to-be-superseded','c4c43134db01c2130b07dc687e4aef6b','01a2d6b0711224b59b94235067000000',NULL,NULL,'DISPATCHED','0:0:upgrade.index',0,0,0,'2027-01-02 13:56:57.234553','2027-01-02 14:06:57.234553','2027-01-02 13:56:57.237990',NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(119,'upgrade.index','"b1"','',3,NULL,'01a2d6b071190f79e3f6735a9a000000','','01a2d6b0711224b59b94235067000000',NULL,80,'QUEUED','0:0:upgrade.index',1,0,0,'2027-01-02 13:56:57.240959','2027-01-02 14:48:29.824083',NULL,NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(120,'upgrade.index','"b2"','',3,NULL,'to-supersede','80ad219c1b879d78da4bf36f7c795bb5','01a2d6b0711a7a577e122dd6e2000000',NULL,NULL,'QUEUED','0:0:upgrade.index',0,0,0,'2027-01-02 13:56:57.242131','2027-01-02 14:06:57.242131',NULL,NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(121,'upgrade.index','"c2"','',3,NULL,'01a2d6b0711a7522e485249bdd000000','','01a2d6b0711b8ca7fad9812aec000000',NULL,NULL,'QUEUED','0:0:upgrade.index',0,0,0,'2027-01-02 13:56:57.243568','2027-01-02 14:06:57.243568',NULL,NULL,NULL,'',0,'','c',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(122,'upgrade.post','"a1"','',3,NULL,'a1','bf95048e4b98f33aed7a1bb9924184ef','01a2d6b0711d49f8e5c12f043f000000',NULL,NULL,'DISPATCHED','0:0:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606','2027-01-02 13:56:57.248541',NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(123,'upgrade.post','"a2"','',3,NULL,'a2','378bee34fab2a6002ffe280aca9119ac','01a2d6b0711d49f8e5c12f043f000001',NULL,NULL,'QUEUED','0:0 default parked:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606',NULL,NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(124,'upgrade.post','"a3"','',3,NULL,'a3','ff13d57d74e4cf818800ef54a18c9516','01a2d6b0711d49f8e5c12f043f000002',NULL,NULL,'QUEUED','0:0 default parked:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606',NULL,NULL,NULL,'',0,'','a',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(125,'upgrade.post','"b1"','',3,NULL,'b1','8f6b740491540a96d3fb7d26167484ab','01a2d6b0711d49f8e5c12f043f000003',NULL,NULL,'DISPATCHED','0:0:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606','2027-01-02 13:56:57.248541',NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(126,'upgrade.post','"b2"','',3,NULL,'b2','ee83933a1137b157f6d683ff0a6f915f','01a2d6b0711d49f8e5c12f043f000004',NULL,NULL,'QUEUED','0:0 default parked:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606',NULL,NULL,NULL,'',0,'','b',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(127,'upgrade.post','"c1"','',3,NULL,'c1','295176840fed433543b1d30946879186','01a2d6b0711d49f8e5c12f043f000005',NULL,NULL,'DISPATCHED','0:0:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606','2027-01-02 13:56:57.248541',NULL,NULL,'',0,'','c',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(128,'upgrade.post','"d1"','',3,NULL,'d1','f8084a47f62f86901f9e2200c8d96b33','01a2d6b0711d49f8e5c12f043f000006',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606',NULL,NULL,NULL,'',0,'','d',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(129,'upgrade.post','"e1"','',3,NULL,'e1','570dfadc0ecc6824506f12b347e33714','01a2d6b0711d49f8e5c12f043f000007',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606',NULL,NULL,NULL,'',0,'','e',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(130,'upgrade.post','"d2"','',3,NULL,'d2','447a87f50b7b7f079195269a6a9e32b9','01a2d6b0711d49f8e5c12f043f000008',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606',NULL,NULL,NULL,'',0,'','d',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(131,'upgrade.post','"f1"','',3,NULL,'f1','242f27763cd5cbe449aa1a8506343b24','01a2d6b0711d49f8e5c12f043f000009',NULL,NULL,'QUEUED','0:0:upgrade.post',0,0,0,'2027-01-02 13:56:57.245606','2027-01-02 13:56:57.245606',NULL,NULL,NULL,'',0,'','f',0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(132,'upgrade.poll','','',3,NULL,'poll-1','386685d013832a31c1160a18ffec9b5d','01a2d6b07135e76773c8cb0c42000000',NULL,NULL,'DISPATCHED','0:0:upgrade.poll',0,0,0,'2027-01-02 13:56:57.269055','2027-01-02 13:56:57.269055','2027-01-02 13:56:57.271181',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(133,'upgrade.poll','','',3,NULL,'poll-2','386685d013832a31c1160a18ffec9b5d','01a2d6b07135e76773c8cb0c42000001',NULL,NULL,'QUEUED','0:0:upgrade.poll',0,0,0,'2027-01-02 13:56:57.269055','2027-01-02 13:56:57.269055',NULL,NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(134,'upgrade.resize','','',3,NULL,'resize-1','ec917485b42d790168371d45ac14ec40','01a2d6b0713a8a1205e68241f3000000',NULL,NULL,'DISPATCHED','0:0 images:upgrade.resize',0,0,0,'2027-01-02 13:56:57.274243','2027-01-02 13:56:57.274243','2027-01-02 13:56:57.276427',NULL,NULL,'',0,'',NULL,0,'images',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(135,'upgrade.resize','','',3,NULL,'resize-2','ec917485b42d790168371d45ac14ec40','01a2d6b0713a8a1205e68241f3000001',NULL,NULL,'QUEUED','0:0 images:upgrade.resize',0,0,0,'2027-01-02 13:56:57.274243','2027-01-02 13:56:57.274243',NULL,NULL,NULL,'',0,'',NULL,0,'images',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(136,'upgrade.resize','','',3,NULL,'resize-3','147fe515b8778ca293d29d12468b67d7','01a2d6b0713e49c6647101e944000000',NULL,NULL,'QUEUED','0:0 overnight:upgrade.resize',0,0,0,'2027-01-02 13:56:57.278391','2027-01-02 13:56:57.278391',NULL,NULL,NULL,'',0,'',NULL,0,'overnight',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(137,'upgrade.upload','','',0,NULL,'upload-503','89626466cdb4f660dd7374f8ff90676b','01a2d6b0713e7616ce1052150e000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.278782','2027-01-02 13:56:57.278782','2027-01-02 13:56:57.280128',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(138,'upgrade.upload','','',0,NULL,'upload-401','89626466cdb4f660dd7374f8ff90676b','01a2d6b0714315f82fa3eb8795000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.283981','2027-01-02 13:56:57.283981','2027-01-02 13:56:57.285458',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(139,'upgrade.upload','','',0,NULL,'session-1','89626466cdb4f660dd7374f8ff90676b','01a2d6b0714977b4069f53915a000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.289295','2027-01-02 13:56:57.289295','2027-01-02 13:56:57.290720',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(140,'upgrade.upload','','',0,NULL,'session-2','89626466cdb4f660dd7374f8ff90676b','01a2d6b0714e1aa8d9d1c99b74000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.294381','2027-01-02 13:56:57.294381','2027-01-02 13:56:57.295880',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(141,'upgrade.upload','','',0,NULL,'session-resolved','89626466cdb4f660dd7374f8ff90676b','01a2d6b0715349f6b093410313000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.299647','2027-01-02 13:56:57.299647','2027-01-02 13:56:57.301061',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(142,'upgrade.upload','','',0,NULL,'upload-resolved','89626466cdb4f660dd7374f8ff90676b','01a2d6b07158d093cae89a1eb1000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.304941','2027-01-02 13:56:57.304941','2027-01-02 13:56:57.306506',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(143,'upgrade.upload','','',0,NULL,'carrier-1','89626466cdb4f660dd7374f8ff90676b','01a2d6b0715e2832979ea281da000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.310421','2027-01-02 13:56:57.310421','2027-01-02 13:56:57.311843',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(144,'upgrade.upload','','',0,NULL,'carrier-2','89626466cdb4f660dd7374f8ff90676b','01a2d6b07163d7dbc58d60c0a3000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.315676','2027-01-02 13:56:57.315676','2027-01-02 13:56:57.317186',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(145,'upgrade.upload','','',0,NULL,'carrier-resolved','89626466cdb4f660dd7374f8ff90676b','01a2d6b0716853230c7d4fe2e5000000',NULL,NULL,'DISPATCHED','0:0:upgrade.upload',0,0,0,'2027-01-02 13:56:57.320678','2027-01-02 13:56:57.320678','2027-01-02 13:56:57.322213',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(146,'tests.upgrade.trains_2.add','{"a": 2, "b": 3}','',0,NULL,'8058791bfc2cfef64e4abd65e4ad70d4','','01a2d6b0718fb36ed5f485ca4f000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 13:56:57.359595','2027-01-02 13:56:57.359595','2027-01-02 13:56:57.361811',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(147,'tests.upgrade.trains_2.add','{"a": 4}','',0,NULL,'18b5c7bfd31947db397f4198575ebf7d','','01a2d6b071967f7595517e3a07000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 13:56:57.366861','2027-01-02 13:56:57.366861','2027-01-02 13:56:57.368392',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(148,'tests.upgrade.trains_2.add','{"a": 5}','',0,NULL,'aafa078b89f5734e1468943f677cb778','','01a2d6b0719ed5a116d1a6f96e000000',NULL,NULL,'CANCELLED','0:0:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 13:56:57.374555','2027-01-02 13:56:57.374555','2027-01-02 13:56:57.382043',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(149,'tests.upgrade.trains_2.add','{"a": 6, "b": 7}','',0,NULL,'6e001fcb75055f2db6fab643e2224d58','','01a2d6b071a9da69a28b5fc554000000',NULL,NULL,'QUEUED','0:10 mail:tests.upgrade.trains_2.add',0,0,0,'2027-01-02 13:56:57.385788','2090-01-01 09:00:00',NULL,NULL,NULL,'',0,'{"trax.tasks": {"positional": 2, "backend": "default"}}',NULL,0,'mail',10,NULL);
INSERT INTO "trax_queue_entry" VALUES(150,'tests.upgrade.trains_2.count_attempts','{"label": "retried"}','',1,NULL,'3423a20ccc794d52707ab462929396f2','','01a2d6b071aa512bcabf1f60f2000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.count_attempts',0,0,0,'2027-01-02 13:56:57.386808','2027-01-02 13:56:57.386808','2027-01-02 13:56:57.388225',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(151,'tests.upgrade.trains_2.count_attempts','{"label": "retried"}','',1,NULL,'01a2d6b071b0a17ee1240021af000000','','01a2d6b071aa512bcabf1f60f2000000',NULL,97,'DISPATCHED','0:0:tests.upgrade.trains_2.count_attempts',1,0,0,'2027-01-02 13:56:57.391949','2027-01-02 14:48:33.534310','2027-01-02 13:56:57.394269',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(152,'tests.upgrade.trains_2.count_attempts','{"label": "retry-waits"}','',1,NULL,'3b8453d136b658b363c655f25c0ab474','','01a2d6b071b7e4ec53240fe119000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.count_attempts',0,0,0,'2027-01-02 13:56:57.399035','2027-01-02 13:56:57.399035','2027-01-02 13:56:57.400515',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(153,'tests.upgrade.trains_2.count_attempts','{"label": "retry-waits"}','',1,NULL,'01a2d6b071bc3a35acea578d23000000','','01a2d6b071b7e4ec53240fe119000000',NULL,99,'QUEUED','0:0:tests.upgrade.trains_2.count_attempts',1,0,0,'2027-01-02 13:56:57.404253','2027-01-02 14:49:43.710268',NULL,NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(154,'tests.upgrade.trains_2.sign_in','{"user": "ada", "password": "**********"}','[[["password"], "password-of-ada"]]',0,NULL,'6d0d3a382103d587eaf6f6d11ee40523','','01a2d6b071beff000adc05160a000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.sign_in',0,0,0,'2027-01-02 13:56:57.406079','2027-01-02 13:56:57.406079','2027-01-02 13:56:57.407582',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(155,'tests.upgrade.trains_2.sign_in','{"user": "bob", "password": "**********"}','[[["password"], "password-of-bob"]]',0,NULL,'8589fddb8df7c2942d95d3dc6bd72d42','','01a2d6b071c47812ff0af52723000000',NULL,NULL,'DISPATCHED','0:0:tests.upgrade.trains_2.sign_in',0,0,0,'2027-01-02 13:56:57.412396','2027-01-02 13:56:57.412396','2027-01-02 13:56:57.414207',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(156,'tests.upgrade.trains_2.sign_in','{"user": "eve", "password": "**********"}','[[["password"], "password-of-eve"]]',0,NULL,'61085d8612e0503fff7d144469e2ffe2','','01a2d6b071ccf2df3f98f4308d000000',NULL,NULL,'QUEUED','0:0:tests.upgrade.trains_2.sign_in',0,0,0,'2027-01-02 13:56:57.420461','2027-01-02 13:56:57.420461',NULL,NULL,NULL,'',0,'{"trax.tasks": {"positional": 2, "backend": "default"}}',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(157,'tests.upgrade.trains_2.refresh','{"user": "ada"}','',0,NULL,'f646b4cbd252bc82ff888477497186f8','','01a2d6b071cd17cb17cf4f330c000000',NULL,NULL,'DISPATCHED','0:0 mail:tests.upgrade.trains_2.refresh',0,0,0,'2027-01-02 13:56:57.421262','2027-01-02 13:56:57.421262','2027-01-02 13:56:57.422644',NULL,NULL,'',0,'{"trax.tasks": {"positional": 1, "backend": "default"}}',NULL,0,'mail',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(158,'upgrade.issue_pass','','',3,NULL,'pass','2bf135a73c9550e07e80f6b0e42ec1e3','01a2d6b071d2d2b5d0f9594ca6000000',NULL,NULL,'DISPATCHED','0:0:upgrade.issue_pass',0,0,0,'2027-01-02 13:56:57.426250','2027-01-02 13:56:57.426250','2027-01-02 13:56:57.427791',NULL,NULL,'',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(159,'upgrade.report','{"name": "one", "pages": 1, "request": "2b93dbef-580a-4bf8-b88b-3618ce81c33a"}','',3,NULL,'imported-1','b15423a5c6022c9de8b4a13be0b3e712','01a2d6b072fee70cd8f64cda42000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:57.726063','2027-01-02 13:56:57.726063',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(160,'upgrade.report','{"name": "two", "pages": 1, "request": "af615d35-d0ca-4ce1-b416-85ebed77ac03"}','',3,NULL,'imported-2','fee817f31f25128f68a1b92e3ffd2e71','01a2d6b072fee70cd8f64cda42000001',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:57.726063','2027-01-02 13:56:57.726063',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(161,'upgrade.report','{"name": "three", "pages": 1, "request": "4d11585e-897c-4a15-bcfb-5c78a312f781"}','',3,NULL,'imported-3','f39afa70d2cfa20eb60b912170606553','01a2d6b07304aa40fa6b89108f000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:57.732979','2027-01-02 13:56:57.732979',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(162,'upgrade.report','{"name": "one", "pages": 1, "request": "a6d1afee-2bc2-4db9-8ac0-68cf171e75e3"}','',3,NULL,'01a2d6b07391d8148b87916f99000000','','01a2d6b07391d8148b87916f99000000',NULL,NULL,'CANCELLED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:57.873468','2027-01-02 13:56:57.873468','2027-01-02 13:56:57.921224',NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(163,'upgrade.report','{"name": "two", "pages": 1, "request": "fc4bd426-2f29-4e41-8a9b-84465266ea11"}','',3,NULL,'01a2d6b07391d8148b87916f99000001','','01a2d6b07391d8148b87916f99000001',NULL,NULL,'CANCELLED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:57.873468','2027-01-02 13:56:57.873468','2027-01-02 13:56:57.914715',NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(164,'upgrade.report','{"name": "three", "pages": 1, "request": "0d27cc11-74ad-48be-96bc-3bcc2beab20f"}','',3,NULL,'01a2d6b07396dd8ef301423bab000000','','01a2d6b07396dd8ef301423bab000000',NULL,NULL,'CANCELLED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:57.878863','2027-01-02 13:56:57.878863','2027-01-02 13:56:57.914715',NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(165,'upgrade.charge','{"customer": "served", "token": "**********"}','[[["token"], "token-of-served"]]',0,NULL,'01a2d6b073e4c9c17f9a123389000000','','01a2d6b0608f635f6f441811d5000000',NULL,5,'CANCELLED','0:0:upgrade.charge',0,1,0,'2027-01-02 13:56:57.955991','2027-01-02 13:56:57.955991','2027-01-02 13:56:58.390826',NULL,'bb68f47df2754a9f9ef63477c5de7db9','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(166,'upgrade.charge','{"customer": "retry-done", "token": "**********"}','[[["token"], "token-of-retry-done"]]',0,NULL,'01a2d6b0742cda874468920e60000000','','01a2d6b0608f7ac2741f606f16000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2027-01-02 13:56:58.027288','2027-01-02 13:56:58.027288',NULL,NULL,'c7089a1258ce4e34b965d29d1d205e15','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(167,'upgrade.charge','{"customer": "requeued", "token": "**********"}','[[["token"], "token-of-requeued"]]',0,NULL,'01a2d6b074798bba6edaa8ebcc000000','','01a2d6b0608e4254a9baa89ef9000000',NULL,3,'QUEUED','0:0:upgrade.charge',0,1,0,'2027-01-02 13:56:58.104415','2027-01-02 13:56:58.104415',NULL,NULL,'5fb72574a2f24514880535079db3a2aa','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(168,'upgrade.greet','"triggered"','',3,NULL,'01a2d6b07529151a11d6b7848c000000','','01a2d6b07529dbcd38f6ea38a7000000',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2027-01-02 13:56:58.281491','2027-01-02 13:56:58.281491',NULL,15,'8d3ab2b641ee47a581e6ff366fb8e62d','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(169,'upgrade.greet','"Viewers"','',3,NULL,'01a2d6b075afdc6abd8c459d53000000','','01a2d6b075af92db17d6e8a1be000000',NULL,NULL,'QUEUED','0:0:upgrade.greet',0,1,0,'2027-01-02 13:56:58.415677','2027-01-02 13:56:58.415677',NULL,NULL,'0cfb3fa9864348b3a7aab60c3179816e','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(170,'upgrade.greet','"Payroll"','',3,NULL,'01a2d6b075b0055213fbec74f6000000','','01a2d6b075b09890c374df791a000000',NULL,NULL,'QUEUED','0:0:upgrade.greet',0,1,0,'2027-01-02 13:56:58.416385','2027-01-02 13:56:58.416385',NULL,NULL,'0cfb3fa9864348b3a7aab60c3179816e','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(171,'upgrade.greet','"half-undone-1"','',3,NULL,'01a2d6b075d59da3a9f69c8663000000','','01a2d6b075d5ea66e20d1b4157000000',NULL,NULL,'CANCELLED','1:0:upgrade.greet',0,1,0,'2027-01-02 13:56:58.453810','2027-01-02 13:56:58.453810','2027-01-02 13:56:58.710872',18,'e47c5bcf322e40538118b696804823fe','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(172,'upgrade.greet','"half-undone-2"','',3,NULL,'01a2d6b075d5f94396873e5007000000','','01a2d6b075d5e0c96a470f8719000000',NULL,NULL,'CANCELLED','1:0:upgrade.greet',0,1,0,'2027-01-02 13:56:58.453810','2027-01-02 13:56:58.453810','2027-01-02 13:56:58.710872',19,'e47c5bcf322e40538118b696804823fe','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(173,'upgrade.greet','"half-undone-3"','',3,NULL,'01a2d6b0764d7bd5eb26db72bb000000','','01a2d6b0764d8e8de1fb61b6ce000000',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2027-01-02 13:56:58.573249','2027-01-02 13:56:58.573249',NULL,20,'e47c5bcf322e40538118b696804823fe','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(174,'upgrade.greet','"half-undone-4"','',3,NULL,'01a2d6b0764dee85e648ccfac1000000','','01a2d6b0764deadb9c43a8920a000000',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2027-01-02 13:56:58.573249','2027-01-02 13:56:58.573249',NULL,21,'e47c5bcf322e40538118b696804823fe','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(175,'upgrade.charge','{"customer": "afresh-1", "token": "**********"}','[[["token"], "token-of-afresh-1"]]',0,NULL,'01a2d6b0769dcf8478632f9943000000','','01a2d6b0609111481079e587ed000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2027-01-02 13:56:58.652365','2027-01-02 13:56:58.652365',NULL,NULL,'345db0a2e35942f7b19e827d5c84c23a','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(176,'upgrade.charge','{"customer": "afresh-2", "token": "**********"}','[[["token"], "token-of-afresh-2"]]',0,NULL,'01a2d6b0769da371c5e1b77d72000000','','01a2d6b060922607c1e2e2156d000000',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2027-01-02 13:56:58.652365','2027-01-02 13:56:58.652365',NULL,NULL,'345db0a2e35942f7b19e827d5c84c23a','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(177,'upgrade.charge','{"customer": "canary-1", "token": "**********"}','[[["token"], "token-of-canary-1"]]',0,NULL,'01a2d6b0770c0198d90c5b5946000000','','01a2d6b060959729b7fe8b37d8000000',NULL,15,'QUEUED','0:101:upgrade.charge',0,1,0,'2027-01-02 13:56:58.763850','2027-01-02 13:56:58.763850',NULL,NULL,'69d89a26dd2144428402e728fe5dc2bc','',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(178,'upgrade.report','{"name": "one", "pages": 1, "request": "0bcc4d42-8e91-4d8a-afef-82d7862f9779"}','',3,NULL,'file-1','b15423a5c6022c9de8b4a13be0b3e712','01a2d6b077336f9bc01bb023cd000000',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:58.803611','2027-01-02 13:56:58.803611',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
INSERT INTO "trax_queue_entry" VALUES(179,'upgrade.report','{"name": "two", "pages": 1, "request": "5d68d82b-db9f-416f-b388-1c95c0b5f447"}','',3,NULL,'file-2','fee817f31f25128f68a1b92e3ffd2e71','01a2d6b077336f9bc01bb023cd000001',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2027-01-02 13:56:58.803611','2027-01-02 13:56:58.803611',NULL,NULL,NULL,'{"set": ["name"]}',0,'',NULL,0,'default',0,NULL);
CREATE TABLE "trax_quota_usage" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "window_start" datetime NOT NULL, "in_window" bigint unsigned NOT NULL CHECK ("in_window" >= 0), "total" bigint unsigned NOT NULL CHECK ("total" >= 0), "statuses" text NOT NULL CHECK ((JSON_VALID("statuses") OR "statuses" IS NULL)), "username" text NULL, "user_id" integer NULL UNIQUE REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trax_quota_usage" VALUES(1,'2027-01-02 13:56:52.396129',43,43,'{"201": 30, "200": 1}','operator',1);
CREATE TABLE "trax_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "parent_id" bigint NULL, "host_name" varchar(255) NOT NULL, "state" varchar(11) NOT NULL, "cancel_requested" bool NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "output" text NOT NULL, "failure_class" varchar(12) NOT NULL, "failure_exception" varchar(200) NOT NULL, "failure_junction" varchar(200) NOT NULL, "failure_reason" text NOT NULL, "stack_trace" text NOT NULL, "entry_id" bigint NOT NULL UNIQUE REFERENCES "trax_queue_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "host_id" char(32) NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "key" varchar(200) NULL, "progress_done" bigint NULL, "progress_total" bigint NULL, CONSTRAINT "trax_run_end_time" CHECK ((("state" IN ('PENDING', 'IN_PROGRESS') AND "ended_at" IS NULL) OR (NOT ("state" IN ('PENDING', 'IN_PROGRESS')) AND NOT ("ended_at" IS NULL)))));
INSERT INTO "trax_run" VALUES(1,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:52.456763','2027-01-02 13:56:52.995039','','TRANSIENT','HostLost','choose','Its host stopped sending heartbeats.','',1,'b36e4b9c3599466eb1c0031bdfa5f571',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(2,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.046241','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',3,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(3,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.048257','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',4,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(4,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.050100','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',5,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(5,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.051787','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',6,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(6,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.053486','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',7,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(7,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.055113','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',8,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(8,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.056712','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',9,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(9,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.058362','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',10,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(10,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.059913','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',11,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(11,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.061629','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',12,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(12,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.063230','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',13,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(13,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.064865','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',14,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(14,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.066408','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',15,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(15,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.067933','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',16,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(16,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.069485','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',17,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(17,'upgrade.charge_with_retries',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.071286','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 57, in charge_with_retries
    return charge(run, given)
           ^^^^^^^^^^^^^^^^^^
  File "trains.py", line 79, in __call__
    return self.definition.function(run, *input)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',18,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(18,'upgrade.fan_out',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.072086','','UNCLASSIFIED','','','','',19,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(19,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.073753','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',20,'a9b0fabc1bcc480d82ac712233f7761f',27,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(20,'upgrade.charge',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.038739','2027-01-02 13:56:53.075249','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',21,'a9b0fabc1bcc480d82ac712233f7761f',28,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(21,'upgrade.greet',18,'node-1','COMPLETED',0,'2027-01-02 13:56:53.083928','2027-01-02 13:56:53.087694','"Hello, child."','UNCLASSIFIED','','','','',22,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(22,'upgrade.charge',NULL,'node-1','CANCELLED',1,'2027-01-02 13:56:53.091055','2027-01-02 13:56:53.240719','','UNCLASSIFIED','','','','',25,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(23,'upgrade.charge_with_retries',NULL,'node-1','IN_PROGRESS',0,'2027-01-02 13:56:53.243617',NULL,'','UNCLASSIFIED','','','','',26,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(24,'upgrade.split',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.255790','2027-01-02 13:56:53.259275','','TRANSIENT','TransientError','','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 72, in split
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',38,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(25,'upgrade.ship',24,'node-1','COMPLETED',0,'2027-01-02 13:56:53.264661','2027-01-02 13:56:53.267887','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6b06189bbeffc20916282000000", "signed": true}','UNCLASSIFIED','','','','',39,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(26,'upgrade.ship',24,'node-1','FAILED',0,'2027-01-02 13:56:53.275663','2027-01-02 13:56:53.279947','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',40,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(27,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:53.291533','2027-01-02 13:56:53.295315','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6b061a9ef18be105ca317000000", "signed": true}','UNCLASSIFIED','','','','',44,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(28,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.300755','2027-01-02 13:56:53.304359','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',45,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(29,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:53.314249','2027-01-02 13:56:53.318712','{"weight": 1, "channel": "email", "attempt": 2, "receipt": "01a2d6b061b31d3e592641ccb1000000", "signed": true}','UNCLASSIFIED','','','','',46,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(30,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.324436','2027-01-02 13:56:53.328110','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',47,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(31,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.339427','2027-01-02 13:56:53.343259','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',49,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(32,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.352947','2027-01-02 13:56:53.357349','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',50,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(33,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 13:56:53.363569','2027-01-02 13:56:53.366700','','UNCLASSIFIED','','','','',51,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(34,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 13:56:53.376016','2027-01-02 13:56:53.380217','','UNCLASSIFIED','','','','',52,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(35,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 13:56:53.391906','2027-01-02 13:56:53.395689','','UNCLASSIFIED','','','','',54,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(36,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.405798','2027-01-02 13:56:53.410284','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',55,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(37,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 13:56:53.419898','2027-01-02 13:56:53.424015','','UNCLASSIFIED','','','','',56,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(38,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:53.434010','2027-01-02 13:56:53.438379','{"weight": 1, "channel": "email", "attempt": 2, "receipt": "01a2d6b0620e5cc5a8de47e2bd000000", "signed": true}','UNCLASSIFIED','','','','',57,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(39,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.625126','2027-01-02 13:56:53.628939','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',60,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(40,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.667569','2027-01-02 13:56:53.671283','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',62,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(41,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.743348','2027-01-02 13:56:53.747454','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',64,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(42,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:53.902404','2027-01-02 13:56:53.908579','{"weight": 5, "channel": "email", "attempt": 2, "receipt": "01a2d6b0636df70525799b624b000000", "signed": true}','UNCLASSIFIED','','','','',65,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(43,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.917937','2027-01-02 13:56:53.923992','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',66,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(44,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:53.941175','2027-01-02 13:56:53.948404','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',67,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(45,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.003705','2027-01-02 13:56:54.007986','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',69,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(46,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.059420','2027-01-02 13:56:54.063281','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',70,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(47,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:54.328374','2027-01-02 13:56:54.333006','{"weight": 5, "channel": "email", "attempt": 2, "receipt": "01a2d6b064718c1e0f585b0f9c000000", "signed": true}','UNCLASSIFIED','','','','',71,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(48,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.340171','2027-01-02 13:56:54.344729','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',72,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(49,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.428935','2027-01-02 13:56:54.433500','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',74,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(50,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.444691','2027-01-02 13:56:54.449540','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',75,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(51,'upgrade.ship',NULL,'node-1','POSTPONED',0,'2027-01-02 13:56:54.494340','2027-01-02 13:56:54.498578','','UNCLASSIFIED','','','','',76,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(52,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.509379','2027-01-02 13:56:54.513635','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',78,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(53,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.670251','2027-01-02 13:56:54.674669','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',79,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(54,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.681371','2027-01-02 13:56:54.685694','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',80,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(55,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:54.803374','2027-01-02 13:56:54.808098','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6b06717c5a49ba8c5e44e000000", "signed": true}','UNCLASSIFIED','','','','',82,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(56,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:54.814505','2027-01-02 13:56:54.818369','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',83,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(57,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.003950','2027-01-02 13:56:55.008566','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',85,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(58,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:55.107771','2027-01-02 13:56:55.110982','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6b068863e517a39699956000000", "signed": true}','UNCLASSIFIED','','','','',87,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(59,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.116835','2027-01-02 13:56:55.120702','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',88,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(60,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.131711','2027-01-02 13:56:55.136736','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',89,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(61,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.173568','2027-01-02 13:56:55.177541','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',90,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(62,'upgrade.ship',NULL,'node-1','CANCELLED',1,'2027-01-02 13:56:55.187147','2027-01-02 13:56:55.212737','','UNCLASSIFIED','','','','',91,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(63,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:55.215561','2027-01-02 13:56:55.219350','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6b0692dd37373fff2ff14000000", "signed": true}','UNCLASSIFIED','','','','',92,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(64,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.249155','2027-01-02 13:56:55.253353','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',94,'a9b0fabc1bcc480d82ac712233f7761f',29,NULL,1,2);
INSERT INTO "trax_run" VALUES(65,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.268753','2027-01-02 13:56:55.272536','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',95,'a9b0fabc1bcc480d82ac712233f7761f',29,NULL,1,2);
INSERT INTO "trax_run" VALUES(66,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:55.434652','2027-01-02 13:56:55.439228','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6b069601e03735e43fb21000000", "signed": true}','UNCLASSIFIED','','','','',96,'a9b0fabc1bcc480d82ac712233f7761f',29,NULL,2,2);
INSERT INTO "trax_run" VALUES(67,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.459117','2027-01-02 13:56:55.463569','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',97,'a9b0fabc1bcc480d82ac712233f7761f',30,NULL,1,2);
INSERT INTO "trax_run" VALUES(68,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.479727','2027-01-02 13:56:55.483835','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',98,'a9b0fabc1bcc480d82ac712233f7761f',30,NULL,1,2);
INSERT INTO "trax_run" VALUES(69,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.546433','2027-01-02 13:56:55.557958','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',100,'a9b0fabc1bcc480d82ac712233f7761f',31,NULL,1,2);
INSERT INTO "trax_run" VALUES(70,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.580679','2027-01-02 13:56:55.585204','','TRANSIENT','TransientError','send','The carrier is busy.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The carrier is busy.
',102,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(71,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:55.600941','2027-01-02 13:56:55.605464','{"weight": 1, "channel": "email", "attempt": 2, "receipt": "01a2d6b06a971d0f11712739e0000000", "signed": true}','UNCLASSIFIED','','','','',103,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(72,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.620397','2027-01-02 13:56:55.623710','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',104,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(73,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:55.630742','2027-01-02 13:56:55.634825','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',105,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(74,'upgrade.ship',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:55.805999','2027-01-02 13:56:55.811019','{"weight": 1, "channel": "email", "attempt": 1, "receipt": "01a2d6b06ac294ea67211f0f8d000000", "signed": true}','UNCLASSIFIED','','','','',106,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,2,2);
INSERT INTO "trax_run" VALUES(75,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:56.499827','2027-01-02 13:56:56.504022','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',108,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(76,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:56.512710','2027-01-02 13:56:56.516866','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',109,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(77,'upgrade.ship',NULL,'node-1','FAILED',0,'2027-01-02 13:56:56.573064','2027-01-02 13:56:56.578321','','PERMANENT','PermanentError','send','The carrier refused the parcel.','Traceback (most recent call last):
  File "trains_2.py", line 58, in ship
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.PermanentError: The carrier refused the parcel.
',110,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,1,2);
INSERT INTO "trax_run" VALUES(78,'upgrade.index',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.216373','2027-01-02 13:56:57.219324','','TRANSIENT','TransientError','','The index is busy.','Traceback (most recent call last):
  File "trains_2.py", line 84, in index
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
trax.engine.failures.TransientError: The index is busy.
',115,'a9b0fabc1bcc480d82ac712233f7761f',NULL,'a',NULL,NULL);
INSERT INTO "trax_run" VALUES(79,'upgrade.index',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.224677','2027-01-02 13:56:57.226926','"a2"','UNCLASSIFIED','','','','',117,'a9b0fabc1bcc480d82ac712233f7761f',NULL,'a',NULL,NULL);
INSERT INTO "trax_run" VALUES(80,'upgrade.index',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.237990','2027-01-02 13:56:57.240417','','TRANSIENT','TransientError','','The index is busy.','Traceback (most recent call last):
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
',118,'a9b0fabc1bcc480d82ac712233f7761f',NULL,'b',NULL,NULL);
INSERT INTO "trax_run" VALUES(81,'upgrade.post',NULL,'node-1','IN_PROGRESS',0,'2027-01-02 13:56:57.248541',NULL,'','UNCLASSIFIED','','','','',122,'a9b0fabc1bcc480d82ac712233f7761f',NULL,'a',NULL,NULL);
INSERT INTO "trax_run" VALUES(82,'upgrade.post',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.248541','2027-01-02 13:56:57.250605','"b1"','UNCLASSIFIED','','','','',125,'a9b0fabc1bcc480d82ac712233f7761f',NULL,'b',NULL,NULL);
INSERT INTO "trax_run" VALUES(83,'upgrade.post',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.248541','2027-01-02 13:56:57.250639','"c1"','UNCLASSIFIED','','','','',127,'a9b0fabc1bcc480d82ac712233f7761f',NULL,'c',NULL,NULL);
INSERT INTO "trax_run" VALUES(84,'upgrade.poll',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.271181','2027-01-02 13:56:57.273358','','UNCLASSIFIED','','','','',132,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(85,'upgrade.resize',NULL,'node-1','IN_PROGRESS',0,'2027-01-02 13:56:57.276427',NULL,'','UNCLASSIFIED','','','','',134,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(86,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.280128','2027-01-02 13:56:57.282198','','UNCLASSIFIED','RuntimeError','','Upload failed: <Response [503]>','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Upload failed: <Response [503]>
',137,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(87,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.285458','2027-01-02 13:56:57.287466','','UNCLASSIFIED','RuntimeError','','Upload failed: <Response [401]>','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Upload failed: <Response [401]>
',138,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(88,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.290720','2027-01-02 13:56:57.292610','','UNCLASSIFIED','RuntimeError','','Session qzkfhwbxnvtrplmd has expired','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Session qzkfhwbxnvtrplmd has expired
',139,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(89,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.295880','2027-01-02 13:56:57.297974','','UNCLASSIFIED','RuntimeError','','Session XvbTqLmzRkwPdHsn has expired','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Session XvbTqLmzRkwPdHsn has expired
',140,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(90,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.301061','2027-01-02 13:56:57.303234','','UNCLASSIFIED','RuntimeError','','Session jwpxgcnzhtkqfbvr has expired','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Session jwpxgcnzhtkqfbvr has expired
',141,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(91,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.306506','2027-01-02 13:56:57.308612','','UNCLASSIFIED','RuntimeError','','Upload failed: <Response [503]>','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
RuntimeError: Upload failed: <Response [503]>
',142,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(92,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.311843','2027-01-02 13:56:57.313975','','UNCLASSIFIED','CarrierError','','The depot is closed.','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
tests.upgrade.trains_2.CarrierError: The depot is closed.
',143,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(93,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.317186','2027-01-02 13:56:57.319146','','UNCLASSIFIED','CarrierError','','No van is free.','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
tests.upgrade.trains_2.CarrierError: No van is free.
',144,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(94,'upgrade.upload',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.322213','2027-01-02 13:56:57.324222','','UNCLASSIFIED','CarrierError','','The road is flooded.','Traceback (most recent call last):
  File "trains_2.py", line 100, in upload
    carrier.call()
  File "trains_2.py", line 31, in call
    raise self.error
tests.upgrade.trains_2.CarrierError: The road is flooded.
',145,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(95,'tests.upgrade.trains_2.add',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.361811','2027-01-02 13:56:57.365407','5','UNCLASSIFIED','','','','',146,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(96,'tests.upgrade.trains_2.add',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.368392','2027-01-02 13:56:57.372072','','UNCLASSIFIED','CarrierError','','The depot is closed.','Traceback (most recent call last):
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
',147,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(97,'tests.upgrade.trains_2.count_attempts',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.388225','2027-01-02 13:56:57.391406','','UNCLASSIFIED','ValueError','','Not yet.','Traceback (most recent call last):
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
',150,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(98,'tests.upgrade.trains_2.count_attempts',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.394269','2027-01-02 13:56:57.397562','2','UNCLASSIFIED','','','','',151,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(99,'tests.upgrade.trains_2.count_attempts',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.400515','2027-01-02 13:56:57.403748','','UNCLASSIFIED','ValueError','','Not yet.','Traceback (most recent call last):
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
',152,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(100,'tests.upgrade.trains_2.sign_in',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.407582','2027-01-02 13:56:57.410759','{"user": "ada", "greeting": "Signed in with password-of-ada."}','UNCLASSIFIED','','','','',154,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(101,'tests.upgrade.trains_2.sign_in',NULL,'node-1','FAILED',0,'2027-01-02 13:56:57.414207','2027-01-02 13:56:57.418148','','UNCLASSIFIED','ValueError','','The directory refused **********.','Traceback (most recent call last):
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
',155,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(102,'tests.upgrade.trains_2.refresh',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.422644','2027-01-02 13:56:57.425402','{"user": "ada", "access_token": "access-token-of-ada"}','UNCLASSIFIED','','','','',157,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
INSERT INTO "trax_run" VALUES(103,'upgrade.issue_pass',NULL,'node-1','COMPLETED',0,'2027-01-02 13:56:57.427791','2027-01-02 13:56:57.429498','{"holder": "ada", "pass": "**********"}','UNCLASSIFIED','','','','',158,'a9b0fabc1bcc480d82ac712233f7761f',NULL,NULL,NULL,NULL);
CREATE TABLE "trax_step" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "name" varchar(200) NOT NULL, "state" varchar(11) NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_step_position" UNIQUE ("run_id", "position"));
INSERT INTO "trax_step" VALUES(1,0,'choose','FAILED','2027-01-02 13:56:52.459483','2027-01-02 13:56:52.995820',1);
INSERT INTO "trax_step" VALUES(2,0,'choose','COMPLETED','2027-01-02 13:56:53.044145','2027-01-02 13:56:53.045324',2);
INSERT INTO "trax_step" VALUES(3,1,'pay','FAILED','2027-01-02 13:56:53.045739','2027-01-02 13:56:53.045767',2);
INSERT INTO "trax_step" VALUES(4,0,'choose','COMPLETED','2027-01-02 13:56:53.046694','2027-01-02 13:56:53.047615',3);
INSERT INTO "trax_step" VALUES(5,1,'pay','FAILED','2027-01-02 13:56:53.047982','2027-01-02 13:56:53.048001',3);
INSERT INTO "trax_step" VALUES(6,0,'choose','COMPLETED','2027-01-02 13:56:53.048656','2027-01-02 13:56:53.049520',4);
INSERT INTO "trax_step" VALUES(7,1,'pay','FAILED','2027-01-02 13:56:53.049869','2027-01-02 13:56:53.049883',4);
INSERT INTO "trax_step" VALUES(8,0,'choose','COMPLETED','2027-01-02 13:56:53.050467','2027-01-02 13:56:53.051214',5);
INSERT INTO "trax_step" VALUES(9,1,'pay','FAILED','2027-01-02 13:56:53.051557','2027-01-02 13:56:53.051572',5);
INSERT INTO "trax_step" VALUES(10,0,'choose','COMPLETED','2027-01-02 13:56:53.052142','2027-01-02 13:56:53.052884',6);
INSERT INTO "trax_step" VALUES(11,1,'pay','FAILED','2027-01-02 13:56:53.053267','2027-01-02 13:56:53.053280',6);
INSERT INTO "trax_step" VALUES(12,0,'choose','COMPLETED','2027-01-02 13:56:53.053830','2027-01-02 13:56:53.054571',7);
INSERT INTO "trax_step" VALUES(13,1,'pay','FAILED','2027-01-02 13:56:53.054905','2027-01-02 13:56:53.054918',7);
INSERT INTO "trax_step" VALUES(14,0,'choose','COMPLETED','2027-01-02 13:56:53.055462','2027-01-02 13:56:53.056178',8);
INSERT INTO "trax_step" VALUES(15,1,'pay','FAILED','2027-01-02 13:56:53.056507','2027-01-02 13:56:53.056519',8);
INSERT INTO "trax_step" VALUES(16,0,'choose','COMPLETED','2027-01-02 13:56:53.057120','2027-01-02 13:56:53.057811',9);
INSERT INTO "trax_step" VALUES(17,1,'pay','FAILED','2027-01-02 13:56:53.058135','2027-01-02 13:56:53.058148',9);
INSERT INTO "trax_step" VALUES(18,0,'choose','COMPLETED','2027-01-02 13:56:53.058692','2027-01-02 13:56:53.059384',10);
INSERT INTO "trax_step" VALUES(19,1,'pay','FAILED','2027-01-02 13:56:53.059719','2027-01-02 13:56:53.059731',10);
INSERT INTO "trax_step" VALUES(20,0,'choose','COMPLETED','2027-01-02 13:56:53.060238','2027-01-02 13:56:53.060966',11);
INSERT INTO "trax_step" VALUES(21,1,'pay','FAILED','2027-01-02 13:56:53.061430','2027-01-02 13:56:53.061442',11);
INSERT INTO "trax_step" VALUES(22,0,'choose','COMPLETED','2027-01-02 13:56:53.061963','2027-01-02 13:56:53.062667',12);
INSERT INTO "trax_step" VALUES(23,1,'pay','FAILED','2027-01-02 13:56:53.062991','2027-01-02 13:56:53.063003',12);
INSERT INTO "trax_step" VALUES(24,0,'choose','COMPLETED','2027-01-02 13:56:53.063571','2027-01-02 13:56:53.064297',13);
INSERT INTO "trax_step" VALUES(25,1,'pay','FAILED','2027-01-02 13:56:53.064629','2027-01-02 13:56:53.064641',13);
INSERT INTO "trax_step" VALUES(26,0,'choose','COMPLETED','2027-01-02 13:56:53.065192','2027-01-02 13:56:53.065896',14);
INSERT INTO "trax_step" VALUES(27,1,'pay','FAILED','2027-01-02 13:56:53.066221','2027-01-02 13:56:53.066232',14);
INSERT INTO "trax_step" VALUES(28,0,'choose','COMPLETED','2027-01-02 13:56:53.066725','2027-01-02 13:56:53.067423',15);
INSERT INTO "trax_step" VALUES(29,1,'pay','FAILED','2027-01-02 13:56:53.067746','2027-01-02 13:56:53.067757',15);
INSERT INTO "trax_step" VALUES(30,0,'choose','COMPLETED','2027-01-02 13:56:53.068253','2027-01-02 13:56:53.068979',16);
INSERT INTO "trax_step" VALUES(31,1,'pay','FAILED','2027-01-02 13:56:53.069302','2027-01-02 13:56:53.069313',16);
INSERT INTO "trax_step" VALUES(32,0,'choose','COMPLETED','2027-01-02 13:56:53.069813','2027-01-02 13:56:53.070502',17);
INSERT INTO "trax_step" VALUES(33,1,'pay','FAILED','2027-01-02 13:56:53.070831','2027-01-02 13:56:53.070843',17);
INSERT INTO "trax_step" VALUES(34,0,'choose','COMPLETED','2027-01-02 13:56:53.072477','2027-01-02 13:56:53.073231',19);
INSERT INTO "trax_step" VALUES(35,1,'pay','FAILED','2027-01-02 13:56:53.073561','2027-01-02 13:56:53.073573',19);
INSERT INTO "trax_step" VALUES(36,0,'choose','COMPLETED','2027-01-02 13:56:53.074080','2027-01-02 13:56:53.074739',20);
INSERT INTO "trax_step" VALUES(37,1,'pay','FAILED','2027-01-02 13:56:53.075062','2027-01-02 13:56:53.075073',20);
INSERT INTO "trax_step" VALUES(38,0,'choose','IN_PROGRESS','2027-01-02 13:56:53.245720',NULL,23);
INSERT INTO "trax_step" VALUES(39,0,'choose','COMPLETED','2027-01-02 13:56:53.266660','2027-01-02 13:56:53.267239',25);
INSERT INTO "trax_step" VALUES(40,1,'send','COMPLETED','2027-01-02 13:56:53.267821','2027-01-02 13:56:53.267829',25);
INSERT INTO "trax_step" VALUES(41,0,'choose','COMPLETED','2027-01-02 13:56:53.278147','2027-01-02 13:56:53.278969',26);
INSERT INTO "trax_step" VALUES(42,1,'send','FAILED','2027-01-02 13:56:53.279598','2027-01-02 13:56:53.279619',26);
INSERT INTO "trax_step" VALUES(43,0,'choose','COMPLETED','2027-01-02 13:56:53.293852','2027-01-02 13:56:53.294607',27);
INSERT INTO "trax_step" VALUES(44,1,'send','COMPLETED','2027-01-02 13:56:53.295247','2027-01-02 13:56:53.295256',27);
INSERT INTO "trax_step" VALUES(45,0,'choose','COMPLETED','2027-01-02 13:56:53.302780','2027-01-02 13:56:53.303439',28);
INSERT INTO "trax_step" VALUES(46,1,'send','FAILED','2027-01-02 13:56:53.304008','2027-01-02 13:56:53.304029',28);
INSERT INTO "trax_step" VALUES(47,0,'choose','COMPLETED','2027-01-02 13:56:53.316556','2027-01-02 13:56:53.318027',29);
INSERT INTO "trax_step" VALUES(48,1,'send','COMPLETED','2027-01-02 13:56:53.318638','2027-01-02 13:56:53.318648',29);
INSERT INTO "trax_step" VALUES(49,0,'choose','COMPLETED','2027-01-02 13:56:53.326547','2027-01-02 13:56:53.327182',30);
INSERT INTO "trax_step" VALUES(50,1,'send','FAILED','2027-01-02 13:56:53.327767','2027-01-02 13:56:53.327785',30);
INSERT INTO "trax_step" VALUES(51,0,'choose','COMPLETED','2027-01-02 13:56:53.341587','2027-01-02 13:56:53.342278',31);
INSERT INTO "trax_step" VALUES(52,1,'send','FAILED','2027-01-02 13:56:53.342861','2027-01-02 13:56:53.342880',31);
INSERT INTO "trax_step" VALUES(53,0,'choose','COMPLETED','2027-01-02 13:56:53.355216','2027-01-02 13:56:53.356359',32);
INSERT INTO "trax_step" VALUES(54,1,'send','FAILED','2027-01-02 13:56:53.357006','2027-01-02 13:56:53.357025',32);
INSERT INTO "trax_step" VALUES(55,0,'choose','COMPLETED','2027-01-02 13:56:53.365474','2027-01-02 13:56:53.366114',33);
INSERT INTO "trax_step" VALUES(56,1,'send','POSTPONED','2027-01-02 13:56:53.366644','2027-01-02 13:56:53.366661',33);
INSERT INTO "trax_step" VALUES(57,0,'choose','COMPLETED','2027-01-02 13:56:53.378230','2027-01-02 13:56:53.379542',34);
INSERT INTO "trax_step" VALUES(58,1,'send','POSTPONED','2027-01-02 13:56:53.380158','2027-01-02 13:56:53.380178',34);
INSERT INTO "trax_step" VALUES(59,0,'choose','COMPLETED','2027-01-02 13:56:53.394252','2027-01-02 13:56:53.395039',35);
INSERT INTO "trax_step" VALUES(60,1,'send','POSTPONED','2027-01-02 13:56:53.395630','2027-01-02 13:56:53.395649',35);
INSERT INTO "trax_step" VALUES(61,0,'choose','COMPLETED','2027-01-02 13:56:53.408028','2027-01-02 13:56:53.409339',36);
INSERT INTO "trax_step" VALUES(62,1,'send','FAILED','2027-01-02 13:56:53.409920','2027-01-02 13:56:53.409941',36);
INSERT INTO "trax_step" VALUES(63,0,'choose','COMPLETED','2027-01-02 13:56:53.422057','2027-01-02 13:56:53.423389',37);
INSERT INTO "trax_step" VALUES(64,1,'send','POSTPONED','2027-01-02 13:56:53.423962','2027-01-02 13:56:53.423981',37);
INSERT INTO "trax_step" VALUES(65,0,'choose','COMPLETED','2027-01-02 13:56:53.436293','2027-01-02 13:56:53.437718',38);
INSERT INTO "trax_step" VALUES(66,1,'send','COMPLETED','2027-01-02 13:56:53.438307','2027-01-02 13:56:53.438315',38);
INSERT INTO "trax_step" VALUES(67,0,'choose','COMPLETED','2027-01-02 13:56:53.627324','2027-01-02 13:56:53.627980',39);
INSERT INTO "trax_step" VALUES(68,1,'send','FAILED','2027-01-02 13:56:53.628539','2027-01-02 13:56:53.628557',39);
INSERT INTO "trax_step" VALUES(69,0,'choose','COMPLETED','2027-01-02 13:56:53.669677','2027-01-02 13:56:53.670380',40);
INSERT INTO "trax_step" VALUES(70,1,'send','FAILED','2027-01-02 13:56:53.670939','2027-01-02 13:56:53.670957',40);
INSERT INTO "trax_step" VALUES(71,0,'choose','COMPLETED','2027-01-02 13:56:53.745762','2027-01-02 13:56:53.746511',41);
INSERT INTO "trax_step" VALUES(72,1,'send','FAILED','2027-01-02 13:56:53.747088','2027-01-02 13:56:53.747108',41);
INSERT INTO "trax_step" VALUES(73,0,'choose','COMPLETED','2027-01-02 13:56:53.906385','2027-01-02 13:56:53.907516',42);
INSERT INTO "trax_step" VALUES(74,1,'send','COMPLETED','2027-01-02 13:56:53.908475','2027-01-02 13:56:53.908495',42);
INSERT INTO "trax_step" VALUES(75,0,'choose','COMPLETED','2027-01-02 13:56:53.921677','2027-01-02 13:56:53.922653',43);
INSERT INTO "trax_step" VALUES(76,1,'send','FAILED','2027-01-02 13:56:53.923448','2027-01-02 13:56:53.923478',43);
INSERT INTO "trax_step" VALUES(77,0,'choose','COMPLETED','2027-01-02 13:56:53.944990','2027-01-02 13:56:53.946913',44);
INSERT INTO "trax_step" VALUES(78,1,'send','FAILED','2027-01-02 13:56:53.947856','2027-01-02 13:56:53.947894',44);
INSERT INTO "trax_step" VALUES(79,0,'choose','COMPLETED','2027-01-02 13:56:54.006259','2027-01-02 13:56:54.007004',45);
INSERT INTO "trax_step" VALUES(80,1,'send','FAILED','2027-01-02 13:56:54.007616','2027-01-02 13:56:54.007640',45);
INSERT INTO "trax_step" VALUES(81,0,'choose','COMPLETED','2027-01-02 13:56:54.061722','2027-01-02 13:56:54.062353',46);
INSERT INTO "trax_step" VALUES(82,1,'send','FAILED','2027-01-02 13:56:54.062892','2027-01-02 13:56:54.062910',46);
INSERT INTO "trax_step" VALUES(83,0,'choose','COMPLETED','2027-01-02 13:56:54.331428','2027-01-02 13:56:54.332230',47);
INSERT INTO "trax_step" VALUES(84,1,'send','COMPLETED','2027-01-02 13:56:54.332918','2027-01-02 13:56:54.332929',47);
INSERT INTO "trax_step" VALUES(85,0,'choose','COMPLETED','2027-01-02 13:56:54.342819','2027-01-02 13:56:54.343706',48);
INSERT INTO "trax_step" VALUES(86,1,'send','FAILED','2027-01-02 13:56:54.344352','2027-01-02 13:56:54.344375',48);
INSERT INTO "trax_step" VALUES(87,0,'choose','COMPLETED','2027-01-02 13:56:54.431656','2027-01-02 13:56:54.432392',49);
INSERT INTO "trax_step" VALUES(88,1,'send','FAILED','2027-01-02 13:56:54.433097','2027-01-02 13:56:54.433122',49);
INSERT INTO "trax_step" VALUES(89,0,'choose','COMPLETED','2027-01-02 13:56:54.447296','2027-01-02 13:56:54.448527',50);
INSERT INTO "trax_step" VALUES(90,1,'send','FAILED','2027-01-02 13:56:54.449176','2027-01-02 13:56:54.449197',50);
INSERT INTO "trax_step" VALUES(91,0,'choose','COMPLETED','2027-01-02 13:56:54.496688','2027-01-02 13:56:54.497982',51);
INSERT INTO "trax_step" VALUES(92,1,'send','POSTPONED','2027-01-02 13:56:54.498524','2027-01-02 13:56:54.498542',51);
INSERT INTO "trax_step" VALUES(93,0,'choose','COMPLETED','2027-01-02 13:56:54.511814','2027-01-02 13:56:54.512557',52);
INSERT INTO "trax_step" VALUES(94,1,'send','FAILED','2027-01-02 13:56:54.513246','2027-01-02 13:56:54.513271',52);
INSERT INTO "trax_step" VALUES(95,0,'choose','COMPLETED','2027-01-02 13:56:54.672577','2027-01-02 13:56:54.673780',53);
INSERT INTO "trax_step" VALUES(96,1,'send','FAILED','2027-01-02 13:56:54.674321','2027-01-02 13:56:54.674338',53);
INSERT INTO "trax_step" VALUES(97,0,'choose','COMPLETED','2027-01-02 13:56:54.683882','2027-01-02 13:56:54.684652',54);
INSERT INTO "trax_step" VALUES(98,1,'send','FAILED','2027-01-02 13:56:54.685330','2027-01-02 13:56:54.685352',54);
INSERT INTO "trax_step" VALUES(99,0,'choose','COMPLETED','2027-01-02 13:56:54.806078','2027-01-02 13:56:54.807409',55);
INSERT INTO "trax_step" VALUES(100,1,'send','COMPLETED','2027-01-02 13:56:54.808023','2027-01-02 13:56:54.808032',55);
INSERT INTO "trax_step" VALUES(101,0,'choose','COMPLETED','2027-01-02 13:56:54.816718','2027-01-02 13:56:54.817441',56);
INSERT INTO "trax_step" VALUES(102,1,'send','FAILED','2027-01-02 13:56:54.818004','2027-01-02 13:56:54.818024',56);
INSERT INTO "trax_step" VALUES(103,0,'choose','COMPLETED','2027-01-02 13:56:55.006677','2027-01-02 13:56:55.007588',57);
INSERT INTO "trax_step" VALUES(104,1,'send','FAILED','2027-01-02 13:56:55.008201','2027-01-02 13:56:55.008221',57);
INSERT INTO "trax_step" VALUES(105,0,'choose','COMPLETED','2027-01-02 13:56:55.109744','2027-01-02 13:56:55.110350',58);
INSERT INTO "trax_step" VALUES(106,1,'send','COMPLETED','2027-01-02 13:56:55.110923','2027-01-02 13:56:55.110932',58);
INSERT INTO "trax_step" VALUES(107,0,'choose','COMPLETED','2027-01-02 13:56:55.119100','2027-01-02 13:56:55.119780',59);
INSERT INTO "trax_step" VALUES(108,1,'send','FAILED','2027-01-02 13:56:55.120332','2027-01-02 13:56:55.120353',59);
INSERT INTO "trax_step" VALUES(109,0,'choose','COMPLETED','2027-01-02 13:56:55.134303','2027-01-02 13:56:55.135756',60);
INSERT INTO "trax_step" VALUES(110,1,'send','FAILED','2027-01-02 13:56:55.136369','2027-01-02 13:56:55.136391',60);
INSERT INTO "trax_step" VALUES(111,0,'choose','COMPLETED','2027-01-02 13:56:55.175960','2027-01-02 13:56:55.176594',61);
INSERT INTO "trax_step" VALUES(112,1,'send','FAILED','2027-01-02 13:56:55.177170','2027-01-02 13:56:55.177188',61);
INSERT INTO "trax_step" VALUES(113,0,'choose','COMPLETED','2027-01-02 13:56:55.217980','2027-01-02 13:56:55.218692',63);
INSERT INTO "trax_step" VALUES(114,1,'send','COMPLETED','2027-01-02 13:56:55.219280','2027-01-02 13:56:55.219291',63);
INSERT INTO "trax_step" VALUES(115,0,'choose','COMPLETED','2027-01-02 13:56:55.251624','2027-01-02 13:56:55.252303',64);
INSERT INTO "trax_step" VALUES(116,1,'send','FAILED','2027-01-02 13:56:55.252935','2027-01-02 13:56:55.252956',64);
INSERT INTO "trax_step" VALUES(117,0,'choose','COMPLETED','2027-01-02 13:56:55.271022','2027-01-02 13:56:55.271632',65);
INSERT INTO "trax_step" VALUES(118,1,'send','FAILED','2027-01-02 13:56:55.272194','2027-01-02 13:56:55.272213',65);
INSERT INTO "trax_step" VALUES(119,0,'choose','COMPLETED','2027-01-02 13:56:55.437242','2027-01-02 13:56:55.438578',66);
INSERT INTO "trax_step" VALUES(120,1,'send','COMPLETED','2027-01-02 13:56:55.439161','2027-01-02 13:56:55.439169',66);
INSERT INTO "trax_step" VALUES(121,0,'choose','COMPLETED','2027-01-02 13:56:55.461857','2027-01-02 13:56:55.462572',67);
INSERT INTO "trax_step" VALUES(122,1,'send','FAILED','2027-01-02 13:56:55.463199','2027-01-02 13:56:55.463220',67);
INSERT INTO "trax_step" VALUES(123,0,'choose','COMPLETED','2027-01-02 13:56:55.482169','2027-01-02 13:56:55.482861',68);
INSERT INTO "trax_step" VALUES(124,1,'send','FAILED','2027-01-02 13:56:55.483475','2027-01-02 13:56:55.483495',68);
INSERT INTO "trax_step" VALUES(125,0,'choose','COMPLETED','2027-01-02 13:56:55.556167','2027-01-02 13:56:55.556904',69);
INSERT INTO "trax_step" VALUES(126,1,'send','FAILED','2027-01-02 13:56:55.557575','2027-01-02 13:56:55.557598',69);
INSERT INTO "trax_step" VALUES(127,0,'choose','COMPLETED','2027-01-02 13:56:55.583344','2027-01-02 13:56:55.584153',70);
INSERT INTO "trax_step" VALUES(128,1,'send','FAILED','2027-01-02 13:56:55.584761','2027-01-02 13:56:55.584828',70);
INSERT INTO "trax_step" VALUES(129,0,'choose','COMPLETED','2027-01-02 13:56:55.603575','2027-01-02 13:56:55.604822',71);
INSERT INTO "trax_step" VALUES(130,1,'send','COMPLETED','2027-01-02 13:56:55.605399','2027-01-02 13:56:55.605408',71);
INSERT INTO "trax_step" VALUES(131,0,'choose','COMPLETED','2027-01-02 13:56:55.622277','2027-01-02 13:56:55.622810',72);
INSERT INTO "trax_step" VALUES(132,1,'send','FAILED','2027-01-02 13:56:55.623365','2027-01-02 13:56:55.623384',72);
INSERT INTO "trax_step" VALUES(133,0,'choose','COMPLETED','2027-01-02 13:56:55.633129','2027-01-02 13:56:55.633890',73);
INSERT INTO "trax_step" VALUES(134,1,'send','FAILED','2027-01-02 13:56:55.634471','2027-01-02 13:56:55.634491',73);
INSERT INTO "trax_step" VALUES(135,0,'choose','COMPLETED','2027-01-02 13:56:55.808836','2027-01-02 13:56:55.810299',74);
INSERT INTO "trax_step" VALUES(136,1,'send','COMPLETED','2027-01-02 13:56:55.810940','2027-01-02 13:56:55.810952',74);
INSERT INTO "trax_step" VALUES(137,0,'choose','COMPLETED','2027-01-02 13:56:56.502220','2027-01-02 13:56:56.502986',75);
INSERT INTO "trax_step" VALUES(138,1,'send','FAILED','2027-01-02 13:56:56.503638','2027-01-02 13:56:56.503660',75);
INSERT INTO "trax_step" VALUES(139,0,'choose','COMPLETED','2027-01-02 13:56:56.515140','2027-01-02 13:56:56.515840',76);
INSERT INTO "trax_step" VALUES(140,1,'send','FAILED','2027-01-02 13:56:56.516439','2027-01-02 13:56:56.516462',76);
INSERT INTO "trax_step" VALUES(141,0,'choose','COMPLETED','2027-01-02 13:56:56.575756','2027-01-02 13:56:56.577313',77);
INSERT INTO "trax_step" VALUES(142,1,'send','FAILED','2027-01-02 13:56:56.577934','2027-01-02 13:56:56.577956',77);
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
INSERT INTO "trax_train" VALUES(22,'upgrade.poll','',0,NULL,NULL,0,'','2027-01-02 14:56:57.271181','default','1/h','1/h',0,0);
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
