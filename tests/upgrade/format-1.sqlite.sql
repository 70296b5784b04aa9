-- Trax at 69bb1b2, written by make_dump.py. Do not edit.
-- made at 2026-12-31 23:01:23
-- operation with-failures 336e1b9f-f8bc-4ffd-beab-9702ed1715aa
-- operation requeue 0c4557e6-c818-4866-8287-c7aedf038b4c
-- operation acknowledge 4fe0f68b-3e9a-4a03-8741-b38f2e3c8af3
-- operation trigger 1262b43a-1d3d-4906-b41d-6309d5918312
-- operation bring-forward 28453e92-e2ae-44ab-962f-c1a79942f2dc
-- operation enable 8ca537f9-2493-4936-80f0-33318600a0cd
-- operation disable 2514a2c3-d460-467e-9d42-83f606762de1
-- operation withdraw 6dca0aae-0b9f-4f92-a250-0ff4412b6d15
-- operation host-action 1b569cbc-c9fd-4f55-b501-56b3713ee7e1
-- operation afresh 52911cc6-f013-45fc-9903-32880115a084
-- operation noted b3c57454-472d-4d4c-a772-d06dbe7a3b37
-- operation paced ac227124-0c71-4205-90a5-30e12344f919
-- operation undo e362b9b7-2853-4f52-a86f-13a014241a4c
-- operation manifests-import bc0cb797-ddb6-4f26-b666-9a0e10a3d4d4
-- operation canary 2c2964ae-6dc0-4149-8a6f-3b7a48f20029
-- operation queue-import 018eba57-40ed-42fc-8cd9-8bb7bc47e536
-- operation plan a9cf71c5-3332-4f0a-b0c5-8fc244b2b5a3
BEGIN TRANSACTION;
CREATE TABLE "auth_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(150) NOT NULL UNIQUE);
INSERT INTO "auth_group" VALUES(1,'Viewers');
INSERT INTO "auth_group" VALUES(2,'Operators');
INSERT INTO "auth_group" VALUES(3,'Payroll');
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
INSERT INTO "auth_permission" VALUES(18,16,'view_deadletter','Can view dead letter');
INSERT INTO "auth_permission" VALUES(19,16,'change_deadletter','Can change dead letter');
INSERT INTO "auth_permission" VALUES(20,17,'view_apikey','Can view API key');
INSERT INTO "auth_permission" VALUES(21,18,'add_logentry','Can add log entry');
INSERT INTO "auth_permission" VALUES(22,18,'change_logentry','Can change log entry');
INSERT INTO "auth_permission" VALUES(23,18,'delete_logentry','Can delete log entry');
INSERT INTO "auth_permission" VALUES(24,18,'view_logentry','Can view log entry');
INSERT INTO "auth_permission" VALUES(25,19,'add_permission','Can add permission');
INSERT INTO "auth_permission" VALUES(26,19,'change_permission','Can change permission');
INSERT INTO "auth_permission" VALUES(27,19,'delete_permission','Can delete permission');
INSERT INTO "auth_permission" VALUES(28,19,'view_permission','Can view permission');
INSERT INTO "auth_permission" VALUES(29,20,'add_group','Can add group');
INSERT INTO "auth_permission" VALUES(30,20,'change_group','Can change group');
INSERT INTO "auth_permission" VALUES(31,20,'delete_group','Can delete group');
INSERT INTO "auth_permission" VALUES(32,20,'view_group','Can view group');
INSERT INTO "auth_permission" VALUES(33,21,'add_user','Can add user');
INSERT INTO "auth_permission" VALUES(34,21,'change_user','Can change user');
INSERT INTO "auth_permission" VALUES(35,21,'delete_user','Can delete user');
INSERT INTO "auth_permission" VALUES(36,21,'view_user','Can view user');
INSERT INTO "auth_permission" VALUES(37,22,'add_contenttype','Can add content type');
INSERT INTO "auth_permission" VALUES(38,22,'change_contenttype','Can change content type');
INSERT INTO "auth_permission" VALUES(39,22,'delete_contenttype','Can delete content type');
INSERT INTO "auth_permission" VALUES(40,22,'view_contenttype','Can view content type');
INSERT INTO "auth_permission" VALUES(41,23,'add_session','Can add session');
INSERT INTO "auth_permission" VALUES(42,23,'change_session','Can change session');
INSERT INTO "auth_permission" VALUES(43,23,'delete_session','Can delete session');
INSERT INTO "auth_permission" VALUES(44,23,'view_session','Can view session');
INSERT INTO "auth_permission" VALUES(45,24,'add_accessattempt','Can add access attempt');
INSERT INTO "auth_permission" VALUES(46,24,'change_accessattempt','Can change access attempt');
INSERT INTO "auth_permission" VALUES(47,24,'delete_accessattempt','Can delete access attempt');
INSERT INTO "auth_permission" VALUES(48,24,'view_accessattempt','Can view access attempt');
INSERT INTO "auth_permission" VALUES(49,25,'add_accesslog','Can add access log');
INSERT INTO "auth_permission" VALUES(50,25,'change_accesslog','Can change access log');
INSERT INTO "auth_permission" VALUES(51,25,'delete_accesslog','Can delete access log');
INSERT INTO "auth_permission" VALUES(52,25,'view_accesslog','Can view access log');
INSERT INTO "auth_permission" VALUES(53,26,'add_accessfailurelog','Can add access failure');
INSERT INTO "auth_permission" VALUES(54,26,'change_accessfailurelog','Can change access failure');
INSERT INTO "auth_permission" VALUES(55,26,'delete_accessfailurelog','Can delete access failure');
INSERT INTO "auth_permission" VALUES(56,26,'view_accessfailurelog','Can view access failure');
INSERT INTO "auth_permission" VALUES(57,27,'add_accessattemptexpiration','Can add access attempt expiration');
INSERT INTO "auth_permission" VALUES(58,27,'change_accessattemptexpiration','Can change access attempt expiration');
INSERT INTO "auth_permission" VALUES(59,27,'delete_accessattemptexpiration','Can delete access attempt expiration');
INSERT INTO "auth_permission" VALUES(60,27,'view_accessattemptexpiration','Can view access attempt expiration');
CREATE TABLE "auth_user" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "password" varchar(128) NOT NULL, "last_login" datetime NULL, "is_superuser" bool NOT NULL, "username" varchar(150) NOT NULL UNIQUE, "last_name" varchar(150) NOT NULL, "email" varchar(254) NOT NULL, "is_staff" bool NOT NULL, "is_active" bool NOT NULL, "date_joined" datetime NOT NULL, "first_name" varchar(150) NOT NULL);
INSERT INTO "auth_user" VALUES(1,'md5$NlbUXKBmFx0Uxx9EFyCm9U$978411568f41ffd22393bc33fea2d7e8',NULL,0,'operator','','',1,1,'2026-12-31 23:01:20.369347','');
INSERT INTO "auth_user" VALUES(2,'md5$wGxvY0koiDf8mtnsJp39i2$350050398f152c0e20bd855530c33d23',NULL,0,'viewer','','',1,1,'2026-12-31 23:01:20.375805','');
INSERT INTO "auth_user" VALUES(3,'md5$eqH6zXlz07SJ6NOi4HzxiC$fa9795824138172ada07f6deb24edd95',NULL,0,'leaver','','',1,1,'2026-12-31 23:01:20.378500','');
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
INSERT INTO "django_content_type" VALUES(5,'operations','failure');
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
INSERT INTO "django_content_type" VALUES(16,'deadletters','deadletter');
INSERT INTO "django_content_type" VALUES(17,'trax','apikey');
INSERT INTO "django_content_type" VALUES(18,'admin','logentry');
INSERT INTO "django_content_type" VALUES(19,'auth','permission');
INSERT INTO "django_content_type" VALUES(20,'auth','group');
INSERT INTO "django_content_type" VALUES(21,'auth','user');
INSERT INTO "django_content_type" VALUES(22,'contenttypes','contenttype');
INSERT INTO "django_content_type" VALUES(23,'sessions','session');
INSERT INTO "django_content_type" VALUES(24,'axes','accessattempt');
INSERT INTO "django_content_type" VALUES(25,'axes','accesslog');
INSERT INTO "django_content_type" VALUES(26,'axes','accessfailurelog');
INSERT INTO "django_content_type" VALUES(27,'axes','accessattemptexpiration');
CREATE TABLE "django_migrations" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "app" varchar(255) NOT NULL, "name" varchar(255) NOT NULL, "applied" datetime NOT NULL);
INSERT INTO "django_migrations" VALUES(1,'contenttypes','0001_initial','2026-12-31 23:01:17.845645');
INSERT INTO "django_migrations" VALUES(2,'auth','0001_initial','2026-12-31 23:01:17.869444');
INSERT INTO "django_migrations" VALUES(3,'admin','0001_initial','2026-12-31 23:01:17.882403');
INSERT INTO "django_migrations" VALUES(4,'admin','0002_logentry_remove_auto_add','2026-12-31 23:01:17.899439');
INSERT INTO "django_migrations" VALUES(5,'admin','0003_logentry_add_action_flag_choices','2026-12-31 23:01:17.911454');
INSERT INTO "django_migrations" VALUES(6,'contenttypes','0002_remove_content_type_name','2026-12-31 23:01:17.939198');
INSERT INTO "django_migrations" VALUES(7,'auth','0002_alter_permission_name_max_length','2026-12-31 23:01:17.961724');
INSERT INTO "django_migrations" VALUES(8,'auth','0003_alter_user_email_max_length','2026-12-31 23:01:17.977264');
INSERT INTO "django_migrations" VALUES(9,'auth','0004_alter_user_username_opts','2026-12-31 23:01:17.989220');
INSERT INTO "django_migrations" VALUES(10,'auth','0005_alter_user_last_login_null','2026-12-31 23:01:18.005286');
INSERT INTO "django_migrations" VALUES(11,'auth','0006_require_contenttypes_0002','2026-12-31 23:01:18.007346');
INSERT INTO "django_migrations" VALUES(12,'auth','0007_alter_validators_add_error_messages','2026-12-31 23:01:18.018631');
INSERT INTO "django_migrations" VALUES(13,'auth','0008_alter_user_username_max_length','2026-12-31 23:01:18.033418');
INSERT INTO "django_migrations" VALUES(14,'auth','0009_alter_user_last_name_max_length','2026-12-31 23:01:18.048236');
INSERT INTO "django_migrations" VALUES(15,'auth','0010_alter_group_name_max_length','2026-12-31 23:01:18.063017');
INSERT INTO "django_migrations" VALUES(16,'auth','0011_update_proxy_permissions','2026-12-31 23:01:18.080217');
INSERT INTO "django_migrations" VALUES(17,'auth','0012_alter_user_first_name_max_length','2026-12-31 23:01:18.095762');
INSERT INTO "django_migrations" VALUES(18,'axes','0001_initial','2026-12-31 23:01:18.188376');
INSERT INTO "django_migrations" VALUES(19,'axes','0002_auto_20151217_2044','2026-12-31 23:01:18.245454');
INSERT INTO "django_migrations" VALUES(20,'axes','0003_auto_20160322_0929','2026-12-31 23:01:18.265403');
INSERT INTO "django_migrations" VALUES(21,'axes','0004_auto_20181024_1538','2026-12-31 23:01:18.284046');
INSERT INTO "django_migrations" VALUES(22,'axes','0005_remove_accessattempt_trusted','2026-12-31 23:01:18.293304');
INSERT INTO "django_migrations" VALUES(23,'axes','0006_remove_accesslog_trusted','2026-12-31 23:01:18.302553');
INSERT INTO "django_migrations" VALUES(24,'axes','0007_alter_accessattempt_unique_together','2026-12-31 23:01:18.320811');
INSERT INTO "django_migrations" VALUES(25,'axes','0008_accessfailurelog','2026-12-31 23:01:18.326399');
INSERT INTO "django_migrations" VALUES(26,'axes','0009_add_session_hash','2026-12-31 23:01:18.334899');
INSERT INTO "django_migrations" VALUES(27,'axes','0010_accessattemptexpiration','2026-12-31 23:01:18.339980');
INSERT INTO "django_migrations" VALUES(28,'operations','0001_initial','2026-12-31 23:01:18.582968');
INSERT INTO "django_migrations" VALUES(29,'manifests','0001_initial','2026-12-31 23:01:18.755377');
INSERT INTO "django_migrations" VALUES(30,'runs','0001_initial','2026-12-31 23:01:19.290516');
INSERT INTO "django_migrations" VALUES(31,'deadletters','0001_initial','2026-12-31 23:01:19.324979');
INSERT INTO "django_migrations" VALUES(32,'sessions','0001_initial','2026-12-31 23:01:19.329649');
INSERT INTO "django_migrations" VALUES(33,'trax','0001_initial','2026-12-31 23:01:19.364460');
CREATE TABLE "django_session" ("session_key" varchar(40) NOT NULL PRIMARY KEY, "session_data" text NOT NULL, "expire_date" datetime NOT NULL);
CREATE TABLE "trax_api_key" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(100) NOT NULL UNIQUE, "digest" varchar(64) NOT NULL UNIQUE, "created_at" datetime NOT NULL, "last_used_at" datetime NULL, "revoked_at" datetime NULL, "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trax_api_key" VALUES(1,'operator','665c28141d2c7d7200e07350bbd79029942e7a7ba8d451781f670f0946e6e78d','2026-12-31 23:01:20.408128','2026-12-31 23:01:20.945590',NULL,1);
INSERT INTO "trax_api_key" VALUES(2,'viewer','f3268e88477044f3993fd93cce16840b0ab5af7a94ac8d81487d54ad6ceea62f','2026-12-31 23:01:20.436609',NULL,NULL,2);
INSERT INTO "trax_api_key" VALUES(3,'leaver','74c16e529e84401318642e7c5fa4bd33d92d123c0d5bef47eaec2617d1003748','2026-12-31 23:01:20.475333',NULL,'2026-12-31 23:01:20.507258',3);
CREATE TABLE "trax_audit_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "at" datetime NOT NULL, "actor" varchar(255) NOT NULL, "name" varchar(100) NOT NULL, "result" varchar(20) NOT NULL, "details" text NOT NULL CHECK ((JSON_VALID("details") OR "details" IS NULL)), "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trax_audit_entry" VALUES(1,'2026-12-31 23:01:20.364621','cli:deploy','trax sync','OK','{"created": 8, "updated": 0, "unchanged": 0, "disabled": 0}',NULL);
INSERT INTO "trax_audit_entry" VALUES(2,'2026-12-31 23:01:20.408731','cli:deploy','trax apikey create','OK','{"key": "operator"}',NULL);
INSERT INTO "trax_audit_entry" VALUES(3,'2026-12-31 23:01:20.437123','cli:deploy','trax apikey create','OK','{"key": "viewer"}',NULL);
INSERT INTO "trax_audit_entry" VALUES(4,'2026-12-31 23:01:20.475872','cli:deploy','trax apikey create','OK','{"key": "leaver"}',NULL);
INSERT INTO "trax_audit_entry" VALUES(5,'2026-12-31 23:01:20.508053','cli:deploy','trax apikey revoke','OK','{"key": "leaver"}',NULL);
INSERT INTO "trax_audit_entry" VALUES(6,'2026-12-31 23:01:20.965179','apikey:operator','createManifests','OK','{"mode": "partial", "items": 19, "created": 19, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(7,'2026-12-31 23:01:20.982078','apikey:operator','disableManifest','OK','{"id": 7, "count": 1}',1);
INSERT INTO "trax_audit_entry" VALUES(8,'2026-12-31 23:01:20.996354','apikey:operator','updateManifestGroup','OK','{"id": 2, "count": 1}',1);
INSERT INTO "trax_audit_entry" VALUES(9,'2026-12-31 23:01:21.028068','cli:deploy','trax train limit','OK','{"id": 14}',NULL);
INSERT INTO "trax_audit_entry" VALUES(10,'2026-12-31 23:01:21.055924','cli:deploy','trax train pause','OK','{"id": 8}',NULL);
INSERT INTO "trax_audit_entry" VALUES(11,'2026-12-31 23:01:21.114545','apikey:operator','triggerManifest','OK','{"id": 18, "count": 1}',1);
INSERT INTO "trax_audit_entry" VALUES(12,'2026-12-31 23:01:21.132059','apikey:operator','triggerManifest','OK','{"id": 19, "count": 1}',1);
INSERT INTO "trax_audit_entry" VALUES(13,'2026-12-31 23:01:21.369364','apikey:operator','planBulkOperation','OK','{"id": "d3bf2887-63b7-4ad6-b2eb-1e8adf4d0366", "kind": "CANCEL"}',1);
INSERT INTO "trax_audit_entry" VALUES(14,'2026-12-31 23:01:21.403596','apikey:operator','confirmBulkOperation','OK','{"id": "d3bf2887-63b7-4ad6-b2eb-1e8adf4d0366", "kind": "CANCEL"}',1);
INSERT INTO "trax_audit_entry" VALUES(15,'2026-12-31 23:01:21.427179','apikey:operator','bulkOperation','OK','{"id": "d3bf2887-63b7-4ad6-b2eb-1e8adf4d0366", "kind": "CANCEL", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(16,'2026-12-31 23:01:21.506551','apikey:operator','queueTrains','OK','{"mode": "partial", "items": 6, "created": 6, "existing": 0, "updated": 0, "deleted": 0, "failed": 0, "not_applied": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(17,'2026-12-31 23:01:21.539605','apikey:operator','planBulkOperation','OK','{"id": "da6a9daf-0227-46f4-98be-966c7cf6b2ae", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(18,'2026-12-31 23:01:21.571716','apikey:operator','confirmBulkOperation','OK','{"id": "da6a9daf-0227-46f4-98be-966c7cf6b2ae", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(19,'2026-12-31 23:01:21.591895','apikey:operator','bulkOperation','OK','{"id": "da6a9daf-0227-46f4-98be-966c7cf6b2ae", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(20,'2026-12-31 23:01:21.749625','apikey:operator','planBulkOperation','OK','{"id": "fb7d8109-ffe4-4e3a-8b4e-29f3afb852ab", "kind": "ACKNOWLEDGE"}',1);
INSERT INTO "trax_audit_entry" VALUES(21,'2026-12-31 23:01:21.763141','apikey:operator','confirmBulkOperation','OK','{"id": "fb7d8109-ffe4-4e3a-8b4e-29f3afb852ab", "kind": "ACKNOWLEDGE"}',1);
INSERT INTO "trax_audit_entry" VALUES(22,'2026-12-31 23:01:21.771250','apikey:operator','bulkOperation','OK','{"id": "fb7d8109-ffe4-4e3a-8b4e-29f3afb852ab", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(23,'2026-12-31 23:01:21.799409','apikey:operator','planBulkOperation','OK','{"id": "336e1b9f-f8bc-4ffd-beab-9702ed1715aa", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(24,'2026-12-31 23:01:21.814367','apikey:operator','confirmBulkOperation','OK','{"id": "336e1b9f-f8bc-4ffd-beab-9702ed1715aa", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(25,'2026-12-31 23:01:21.831022','apikey:operator','bulkOperation','OK','{"id": "336e1b9f-f8bc-4ffd-beab-9702ed1715aa", "kind": "REQUEUE", "status": "FINISHED", "total": 2, "done": 1, "changed": 1, "failed": 1}',1);
INSERT INTO "trax_audit_entry" VALUES(26,'2026-12-31 23:01:21.864921','apikey:operator','planBulkUndo','OK','{"id": "0ec6c689-70d4-4687-91cf-fc0170feb39f", "kind": "UNDO"}',1);
INSERT INTO "trax_audit_entry" VALUES(27,'2026-12-31 23:01:21.877903','apikey:operator','confirmBulkOperation','OK','{"id": "0ec6c689-70d4-4687-91cf-fc0170feb39f", "kind": "UNDO"}',1);
INSERT INTO "trax_audit_entry" VALUES(28,'2026-12-31 23:01:21.891259','apikey:operator','bulkOperation','OK','{"id": "0ec6c689-70d4-4687-91cf-fc0170feb39f", "kind": "UNDO", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(29,'2026-12-31 23:01:21.926090','apikey:operator','planBulkOperation','OK','{"id": "0c4557e6-c818-4866-8287-c7aedf038b4c", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(30,'2026-12-31 23:01:21.952658','apikey:operator','confirmBulkOperation','OK','{"id": "0c4557e6-c818-4866-8287-c7aedf038b4c", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(31,'2026-12-31 23:01:21.968587','apikey:operator','bulkOperation','OK','{"id": "0c4557e6-c818-4866-8287-c7aedf038b4c", "kind": "REQUEUE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(32,'2026-12-31 23:01:22.111708','apikey:operator','planBulkOperation','OK','{"id": "4fe0f68b-3e9a-4a03-8741-b38f2e3c8af3", "kind": "ACKNOWLEDGE"}',1);
INSERT INTO "trax_audit_entry" VALUES(33,'2026-12-31 23:01:22.130084','apikey:operator','confirmBulkOperation','OK','{"id": "4fe0f68b-3e9a-4a03-8741-b38f2e3c8af3", "kind": "ACKNOWLEDGE"}',1);
INSERT INTO "trax_audit_entry" VALUES(34,'2026-12-31 23:01:22.142124','apikey:operator','bulkOperation','OK','{"id": "4fe0f68b-3e9a-4a03-8741-b38f2e3c8af3", "kind": "ACKNOWLEDGE", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(35,'2026-12-31 23:01:22.177257','apikey:operator','planBulkOperation','OK','{"id": "1262b43a-1d3d-4906-b41d-6309d5918312", "kind": "TRIGGER"}',1);
INSERT INTO "trax_audit_entry" VALUES(36,'2026-12-31 23:01:22.200491','apikey:operator','confirmBulkOperation','OK','{"id": "1262b43a-1d3d-4906-b41d-6309d5918312", "kind": "TRIGGER"}',1);
INSERT INTO "trax_audit_entry" VALUES(37,'2026-12-31 23:01:22.221003','apikey:operator','bulkOperation','OK','{"id": "1262b43a-1d3d-4906-b41d-6309d5918312", "kind": "TRIGGER", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(38,'2026-12-31 23:01:22.258290','apikey:operator','planBulkOperation','OK','{"id": "28453e92-e2ae-44ab-962f-c1a79942f2dc", "kind": "TRIGGER"}',1);
INSERT INTO "trax_audit_entry" VALUES(39,'2026-12-31 23:01:22.283102','apikey:operator','confirmBulkOperation','OK','{"id": "28453e92-e2ae-44ab-962f-c1a79942f2dc", "kind": "TRIGGER"}',1);
INSERT INTO "trax_audit_entry" VALUES(40,'2026-12-31 23:01:22.300627','apikey:operator','bulkOperation','OK','{"id": "28453e92-e2ae-44ab-962f-c1a79942f2dc", "kind": "TRIGGER", "status": "FINISHED", "total": 1, "done": 1, "changed": 1, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(41,'2026-12-31 23:01:22.539217','apikey:operator','planBulkOperation','OK','{"id": "8ca537f9-2493-4936-80f0-33318600a0cd", "kind": "ENABLE"}',1);
INSERT INTO "trax_audit_entry" VALUES(42,'2026-12-31 23:01:22.562157','apikey:operator','confirmBulkOperation','OK','{"id": "8ca537f9-2493-4936-80f0-33318600a0cd", "kind": "ENABLE"}',1);
INSERT INTO "trax_audit_entry" VALUES(43,'2026-12-31 23:01:22.577050','apikey:operator','bulkOperation','OK','{"id": "8ca537f9-2493-4936-80f0-33318600a0cd", "kind": "ENABLE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(44,'2026-12-31 23:01:22.612638','apikey:operator','planBulkOperation','OK','{"id": "2514a2c3-d460-467e-9d42-83f606762de1", "kind": "DISABLE"}',1);
INSERT INTO "trax_audit_entry" VALUES(45,'2026-12-31 23:01:22.635416','apikey:operator','confirmBulkOperation','OK','{"id": "2514a2c3-d460-467e-9d42-83f606762de1", "kind": "DISABLE"}',1);
INSERT INTO "trax_audit_entry" VALUES(46,'2026-12-31 23:01:22.651388','apikey:operator','bulkOperation','OK','{"id": "2514a2c3-d460-467e-9d42-83f606762de1", "kind": "DISABLE", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(47,'2026-12-31 23:01:22.679552','apikey:operator','planBulkOperation','OK','{"id": "6dca0aae-0b9f-4f92-a250-0ff4412b6d15", "kind": "WITHDRAW"}',1);
INSERT INTO "trax_audit_entry" VALUES(48,'2026-12-31 23:01:22.699161','apikey:operator','confirmBulkOperation','OK','{"id": "6dca0aae-0b9f-4f92-a250-0ff4412b6d15", "kind": "WITHDRAW"}',1);
INSERT INTO "trax_audit_entry" VALUES(49,'2026-12-31 23:01:22.712046','apikey:operator','bulkOperation','OK','{"id": "6dca0aae-0b9f-4f92-a250-0ff4412b6d15", "kind": "WITHDRAW", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(50,'2026-12-31 23:01:22.856255','apikey:operator','confirmBulkOperation','OK','{"id": "1b569cbc-c9fd-4f55-b501-56b3713ee7e1", "kind": "CUSTOM"}',1);
INSERT INTO "trax_audit_entry" VALUES(51,'2026-12-31 23:01:22.876489','apikey:operator','bulkOperation','OK','{"id": "1b569cbc-c9fd-4f55-b501-56b3713ee7e1", "kind": "CUSTOM", "status": "FINISHED", "total": 2, "done": 2, "changed": 2, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(52,'2026-12-31 23:01:22.925890','apikey:operator','planBulkOperation','OK','{"id": "849e91b6-7457-41d5-8c1a-089b4af5e4fd", "kind": "TRIGGER"}',1);
INSERT INTO "trax_audit_entry" VALUES(53,'2026-12-31 23:01:22.950845','apikey:operator','confirmBulkOperation','OK','{"id": "849e91b6-7457-41d5-8c1a-089b4af5e4fd", "kind": "TRIGGER"}',1);
INSERT INTO "trax_audit_entry" VALUES(54,'2026-12-31 23:01:22.978805','apikey:operator','bulkOperation','OK','{"id": "849e91b6-7457-41d5-8c1a-089b4af5e4fd", "kind": "TRIGGER", "status": "FINISHED", "total": 4, "done": 4, "changed": 4, "failed": 0}',1);
INSERT INTO "trax_audit_entry" VALUES(55,'2026-12-31 23:01:23.013064','apikey:operator','planBulkOperation','OK','{"id": "52911cc6-f013-45fc-9903-32880115a084", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(56,'2026-12-31 23:01:23.033343','apikey:operator','planBulkOperation','OK','{"id": "b3c57454-472d-4d4c-a772-d06dbe7a3b37", "kind": "ACKNOWLEDGE"}',1);
INSERT INTO "trax_audit_entry" VALUES(57,'2026-12-31 23:01:23.175221','apikey:operator','planBulkOperation','OK','{"id": "ac227124-0c71-4205-90a5-30e12344f919", "kind": "DISABLE"}',1);
INSERT INTO "trax_audit_entry" VALUES(58,'2026-12-31 23:01:23.214611','apikey:operator','planBulkUndo','OK','{"id": "e362b9b7-2853-4f52-a86f-13a014241a4c", "kind": "UNDO"}',1);
INSERT INTO "trax_audit_entry" VALUES(59,'2026-12-31 23:01:23.268336','apikey:operator','import manifests','OK','{"id": "bc0cb797-ddb6-4f26-b666-9a0e10a3d4d4", "kind": "IMPORT"}',1);
INSERT INTO "trax_audit_entry" VALUES(60,'2026-12-31 23:01:23.311578','apikey:operator','confirmBulkOperation','OK','{"id": "52911cc6-f013-45fc-9903-32880115a084", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(61,'2026-12-31 23:01:23.356325','apikey:operator','pauseBulkOperation','OK','{"id": "52911cc6-f013-45fc-9903-32880115a084", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(62,'2026-12-31 23:01:23.380708','apikey:operator','confirmBulkOperation','OK','{"id": "b3c57454-472d-4d4c-a772-d06dbe7a3b37", "kind": "ACKNOWLEDGE"}',1);
INSERT INTO "trax_audit_entry" VALUES(63,'2026-12-31 23:01:23.404514','apikey:operator','pauseBulkOperation','OK','{"id": "b3c57454-472d-4d4c-a772-d06dbe7a3b37", "kind": "ACKNOWLEDGE"}',1);
INSERT INTO "trax_audit_entry" VALUES(64,'2026-12-31 23:01:23.424596','apikey:operator','confirmBulkOperation','OK','{"id": "ac227124-0c71-4205-90a5-30e12344f919", "kind": "DISABLE"}',1);
INSERT INTO "trax_audit_entry" VALUES(65,'2026-12-31 23:01:23.567561','apikey:operator','pauseBulkOperation','OK','{"id": "ac227124-0c71-4205-90a5-30e12344f919", "kind": "DISABLE"}',1);
INSERT INTO "trax_audit_entry" VALUES(66,'2026-12-31 23:01:23.592770','apikey:operator','confirmBulkOperation','OK','{"id": "e362b9b7-2853-4f52-a86f-13a014241a4c", "kind": "UNDO"}',1);
INSERT INTO "trax_audit_entry" VALUES(67,'2026-12-31 23:01:23.619289','apikey:operator','pauseBulkOperation','OK','{"id": "e362b9b7-2853-4f52-a86f-13a014241a4c", "kind": "UNDO"}',1);
INSERT INTO "trax_audit_entry" VALUES(68,'2026-12-31 23:01:23.636971','apikey:operator','confirmBulkOperation','OK','{"id": "bc0cb797-ddb6-4f26-b666-9a0e10a3d4d4", "kind": "IMPORT"}',1);
INSERT INTO "trax_audit_entry" VALUES(69,'2026-12-31 23:01:23.660542','apikey:operator','pauseBulkOperation','OK','{"id": "bc0cb797-ddb6-4f26-b666-9a0e10a3d4d4", "kind": "IMPORT"}',1);
INSERT INTO "trax_audit_entry" VALUES(70,'2026-12-31 23:01:23.683148','apikey:operator','planBulkOperation','OK','{"id": "2c2964ae-6dc0-4149-8a6f-3b7a48f20029", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(71,'2026-12-31 23:01:23.699752','apikey:operator','confirmBulkOperation','OK','{"id": "2c2964ae-6dc0-4149-8a6f-3b7a48f20029", "kind": "REQUEUE"}',1);
INSERT INTO "trax_audit_entry" VALUES(72,'2026-12-31 23:01:23.743142','apikey:operator','import queue','OK','{"id": "018eba57-40ed-42fc-8cd9-8bb7bc47e536", "kind": "IMPORT"}',1);
INSERT INTO "trax_audit_entry" VALUES(73,'2026-12-31 23:01:23.753597','apikey:operator','confirmBulkOperation','OK','{"id": "018eba57-40ed-42fc-8cd9-8bb7bc47e536", "kind": "IMPORT"}',1);
INSERT INTO "trax_audit_entry" VALUES(74,'2026-12-31 23:01:23.885679','apikey:operator','planBulkOperation','OK','{"id": "a9cf71c5-3332-4f0a-b0c5-8fc244b2b5a3", "kind": "ACKNOWLEDGE"}',1);
CREATE TABLE "trax_bulk_batch" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "start" integer unsigned NOT NULL CHECK ("start" >= 0), "keys" text NOT NULL, "payloads" text NOT NULL, "changes" text NOT NULL, "operation_id" char(32) NOT NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_batch_start" UNIQUE ("operation_id", "start"));
INSERT INTO "trax_bulk_batch" VALUES(1,0,'[21]','','[]','d3bf288763b74ad6b2eb1e8adf4d0366');
INSERT INTO "trax_bulk_batch" VALUES(2,0,'[4]','','[[4,36]]','da6a9daf022746f498be966c7cf6b2ae');
INSERT INTO "trax_bulk_batch" VALUES(3,0,'[6]','','[[6,"2026-12-31T23:01:21.769108Z"]]','fb7d8109ffe44e3a8b4e29f3afb852ab');
INSERT INTO "trax_bulk_batch" VALUES(4,0,'[5,6]','','[[5,37]]','336e1b9ff8bc4ffdbeab9702ed1715aa');
INSERT INTO "trax_bulk_batch" VALUES(5,0,'[6]','["2026-12-31T23:01:21.769108Z"]','[]','0ec6c68970d4468791cffc0170feb39f');
INSERT INTO "trax_bulk_batch" VALUES(6,0,'[1,3]','','[[1,{"entry":40,"left":"01a2ce562938480d09d079546be4d179:0:False:1b569cbc-c9fd-4f55-b501-56b3713ee7e1:0:0:upgrade.greet"}],[3,{"entry":41,"left":"01a2ce562938c963dc1b3d22c5e2ba94:0:False:1b569cbc-c9fd-4f55-b501-56b3713ee7e1:0:0:upgrade.greet"}]]','1b569cbcc9fd4f55b50156b3713ee7e1');
INSERT INTO "trax_bulk_batch" VALUES(7,0,'[2]','','[[2,38]]','0c4557e6c81848668287c7aedf038b4c');
INSERT INTO "trax_bulk_batch" VALUES(8,0,'[3]','','[[3,"2026-12-31T23:01:22.139040Z"]]','4fe0f68b3e9a4a038741b38f2e3c8af3');
INSERT INTO "trax_bulk_batch" VALUES(9,0,'[14]','','[[14,{"entry":39,"left":"01a2ce5626a90c58eba92b8735ab7f04:0:False:1262b43a-1d3d-4906-b41d-6309d5918312:1:0:upgrade.greet"}]]','1262b43a1d3d4906b41d6309d5918312');
INSERT INTO "trax_bulk_batch" VALUES(10,0,'[27]','','[[27,{"entry":22,"before":{"run_at":"2026-12-31T23:54:49.319956Z","by_operator":false,"operation_id":null,"ask_afresh":false,"replay_of":19,"lane":"1:0:upgrade.charge"},"left":"01a2ce56226a38c635a15dab1af6ce32:1:True:28453e92-e2ae-44ab-962f-c1a79942f2dc:1:0:upgrade.charge"}]]','28453e92e2ae44ab962fc1a79942f2dc');
INSERT INTO "trax_bulk_batch" VALUES(11,0,'[7,25]','','[[7,3],[25,2]]','8ca537f92493493680f033318600a0cd');
INSERT INTO "trax_bulk_batch" VALUES(12,0,'[6,15]','','[[6,2],[15,2]]','2514a2c3d460467e9d4283f606762de1');
INSERT INTO "trax_bulk_batch" VALUES(13,0,'[35,36]','','[[35,["2026-12-31T23:01:22.708783+00:00",0]],[36,["2026-12-31T23:01:22.708783+00:00",1]]]','6dca0aae0b9f4f92a2500ff4412b6d15');
INSERT INTO "trax_bulk_batch" VALUES(14,0,'[17,18]','','[[17,{"entry":42,"left":"01a2ce5629965894409a5f9fe749b115:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}],[18,{"entry":43,"left":"01a2ce562996a1a605cf1234ba3e6ddf:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}]]','849e91b6745741d58c1a089b4af5e4fd');
INSERT INTO "trax_bulk_batch" VALUES(15,2,'[19,20]','','[[19,{"entry":44,"left":"01a2ce5629a07f15e061160fff2ba66b:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}],[20,{"entry":45,"left":"01a2ce5629a0036fa484f6c2a9a9b290:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}]]','849e91b6745741d58c1a089b4af5e4fd');
INSERT INTO "trax_bulk_batch" VALUES(16,0,'[8,9]','','[[8,46],[9,47]]','52911cc6f01345fc990332880115a084');
INSERT INTO "trax_bulk_batch" VALUES(17,2,'[10]','','[]','52911cc6f01345fc990332880115a084');
INSERT INTO "trax_bulk_batch" VALUES(18,0,'[11,12]','','[[11,"2026-12-31T23:01:23.389163Z"],[12,"2026-12-31T23:01:23.389163Z"]]','b3c57454472d4d4ca772d06dbe7a3b37');
INSERT INTO "trax_bulk_batch" VALUES(19,2,'[13]','','[]','b3c57454472d4d4ca772d06dbe7a3b37');
INSERT INTO "trax_bulk_batch" VALUES(20,0,'[21,22]','','[[21,2]]','ac2271240c71420590a530e12344f919');
INSERT INTO "trax_bulk_batch" VALUES(21,2,'[23,24]','','[]','ac2271240c71420590a530e12344f919');
INSERT INTO "trax_bulk_batch" VALUES(22,0,'[17,18]','[{"entry": 42, "left": "01a2ce5629965894409a5f9fe749b115:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}, {"entry": 43, "left": "01a2ce562996a1a605cf1234ba3e6ddf:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}]','[]','e362b9b728534f52a86f13a014241a4c');
INSERT INTO "trax_bulk_batch" VALUES(23,2,'[19,20]','[{"entry": 44, "left": "01a2ce5629a07f15e061160fff2ba66b:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}, {"entry": 45, "left": "01a2ce5629a0036fa484f6c2a9a9b290:0:False:849e91b6-7457-41d5-8c1a-089b4af5e4fd:1:0:upgrade.greet"}]','[]','e362b9b728534f52a86f13a014241a4c');
INSERT INTO "trax_bulk_batch" VALUES(24,0,'[2,3]','[[{"external_id": "imported-1", "fingerprint": "df042f24eba1d7d001173fdbaf621b64", "train_name": "upgrade.greet", "input": "\"one\"", "max_retries": 3, "group": "default"}], [{"external_id": "imported-2", "fingerprint": "7b21565b3b2b045dc4b124c8da4fbf51", "train_name": "upgrade.greet", "input": "\"two\"", "max_retries": 3, "group": "default"}]]','[]','bc0cb797ddb64f26b6669a0e10a3d4d4');
INSERT INTO "trax_bulk_batch" VALUES(25,2,'[4,5]','[[{"external_id": "imported-cron", "fingerprint": "f768ac87cb9c6d2532286a3ceeed709a", "train_name": "upgrade.greet", "input": "\"cron\"", "priority": 4, "max_retries": 3, "timezone": "Europe/Paris", "schedule_type": "CRON", "cron": "0 3 1 1 *", "group": "imported"}], [{"external_id": "imported-once", "fingerprint": "2f1d469e500b892f1671523a9eefd384", "train_name": "upgrade.greet", "input": "\"once\"", "max_retries": 3, "schedule_type": "ONCE", "run_at": "2090-01-01T09:00:00+00:00", "group": "default"}]]','[]','bc0cb797ddb64f26b6669a0e10a3d4d4');
INSERT INTO "trax_bulk_batch" VALUES(26,4,'[6,7]','[[{"external_id": "imported-secret", "fingerprint": "e9c5dea3dd3def0b4d061a1294dc7361", "train_name": "upgrade.charge", "input": "{\"customer\": \"c\", \"token\": \"**********\"}", "secrets": "[[[\"token\"], \"token-of-file\"]]", "max_retries": 0, "schedule_type": "INTERVAL", "interval_seconds": 600, "group": "default"}], {"ref": "edited-by-import", "priority": 9}]','[]','bc0cb797ddb64f26b6669a0e10a3d4d4');
INSERT INTO "trax_bulk_batch" VALUES(27,6,'[8,9]','[{"ref": "imported-dependent", "train": "upgrade.greet", "input": "dependent", "depends_on": "imported-1"}, {"ref": "imported-invalid", "train": "upgrade.greet", "input": "invalid", "cron": "not a cron"}]','[]','bc0cb797ddb64f26b6669a0e10a3d4d4');
INSERT INTO "trax_bulk_batch" VALUES(28,0,'[14,15]','','[[14,48]]','2c2964ae6dc041498a6f3b7a48f20029');
INSERT INTO "trax_bulk_batch" VALUES(29,0,'[2,3]','[[{"external_id": "file-1", "fingerprint": "b15423a5c6022c9de8b4a13be0b3e712", "train_name": "upgrade.report", "input": "{\"name\": \"one\", \"pages\": 1, \"request\": \"586c3087-8ba3-4b19-97bd-2352166647c7\"}", "max_retries": 3}], [{"external_id": "file-2", "fingerprint": "fee817f31f25128f68a1b92e3ffd2e71", "train_name": "upgrade.report", "input": "{\"name\": \"two\", \"pages\": 1, \"request\": \"a98cc726-8441-461e-9ddb-8ba52a6fbf92\"}", "max_retries": 3}]]','[]','018eba5740ed42fc8cd98bb7bc47e536');
INSERT INTO "trax_bulk_batch" VALUES(30,2,'[4,5]','[[{"external_id": "file-later", "fingerprint": "6eb09575f9141f3d74471912542b8015", "train_name": "upgrade.report", "input": "{\"name\": \"later\", \"pages\": 1, \"request\": \"707b5c66-88e5-40f6-8ca2-ce216d7517b8\"}", "priority": 6, "max_retries": 3, "run_at": "2090-01-01T09:00:00+00:00"}], [{"external_id": "file-secret", "fingerprint": "0a6f2168cfcab880ad7f49f39569694a", "train_name": "upgrade.charge", "input": "{\"customer\": \"c\", \"token\": \"**********\"}", "secrets": "[[[\"token\"], \"token-of-file\"]]", "max_retries": 0}]]','[]','018eba5740ed42fc8cd98bb7bc47e536');
INSERT INTO "trax_bulk_batch" VALUES(31,4,'[6]','[{"ref": "file-invalid", "train": "upgrade.report", "input_fields": {"name": "invalid"}, "priority": 99}]','[]','018eba5740ed42fc8cd98bb7bc47e536');
INSERT INTO "trax_bulk_batch" VALUES(32,0,'[7]','','[]','a9cf71c533324f0ab0c58fc244b2b5a3');
CREATE TABLE "trax_bulk_failure" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "number" bigint NOT NULL, "key" text NOT NULL, "reason" text NOT NULL, "operation_id" char(32) NOT NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_failure_number" UNIQUE ("operation_id", "number"));
INSERT INTO "trax_bulk_failure" VALUES(1,6,'6','It had already been acknowledged.','336e1b9ff8bc4ffdbeab9702ed1715aa');
CREATE TABLE "trax_bulk_operation" ("id" char(32) NOT NULL PRIMARY KEY, "kind" varchar(255) NOT NULL, "filter" text NOT NULL CHECK ((JSON_VALID("filter") OR "filter" IS NULL)), "description" text NOT NULL, "actor" varchar(255) NOT NULL, "node" varchar(255) NOT NULL, "ask_afresh" bool NOT NULL, "note" text NOT NULL, "per_second" real NULL, "canary" integer unsigned NULL CHECK ("canary" >= 0), "status" varchar(8) NOT NULL, "canary_state" varchar(6) NOT NULL, "halt_reason" text NOT NULL, "started_at" datetime NOT NULL, "finished_at" datetime NULL, "due_at" datetime NOT NULL, "advanced_at" datetime NOT NULL, "resumed_at" datetime NOT NULL, "resumed_from" integer unsigned NOT NULL CHECK ("resumed_from" >= 0), "total" integer unsigned NOT NULL CHECK ("total" >= 0), "actionable" integer unsigned NOT NULL CHECK ("actionable" >= 0), "preview" text NOT NULL CHECK ((JSON_VALID("preview") OR "preview" IS NULL)), "problems" text NOT NULL CHECK ((JSON_VALID("problems") OR "problems" IS NULL)), "needs" text NOT NULL CHECK ((JSON_VALID("needs") OR "needs" IS NULL)), "done" integer unsigned NOT NULL CHECK ("done" >= 0), "changed" integer unsigned NOT NULL CHECK ("changed" >= 0), "failed" integer unsigned NOT NULL CHECK ("failed" >= 0), "user_id" integer NULL REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED, "follows_id" char(32) NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_operation_counts_fit" CHECK (("changed" <= ("done") AND "total" >= ("done" + "failed"))), CONSTRAINT "trax_operation_finished_whole" CHECK ((NOT ("status" = 'FINISHED') OR "total" = ("done" + "failed"))), CONSTRAINT "trax_operation_end_time" CHECK ((("status" IN ('FINISHED', 'FAILED', 'CANCELED') AND "finished_at" IS NOT NULL) OR (NOT ("status" IN ('FINISHED', 'FAILED', 'CANCELED')) AND NOT ("finished_at" IS NOT NULL)))));
INSERT INTO "trax_bulk_operation" VALUES('d3bf288763b74ad6b2eb1e8adf4d0366','CANCEL','{"executions": {"ids": [21]}}','where the id is among 21','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:21.402095','2026-12-31 23:01:21.424568','2026-12-31 23:01:21.424536','2026-12-31 23:01:21.424536','2026-12-31 23:01:21.402116',0,1,1,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('da6a9daf022746f498be966c7cf6b2ae','REQUEUE','{"deadLetters": {"ids": [4]}}','where the id is among 4','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:21.570233','2026-12-31 23:01:21.590943','2026-12-31 23:01:21.590920','2026-12-31 23:01:21.590920','2026-12-31 23:01:21.570255',0,1,1,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('fb7d8109ffe44e3a8b4e29f3afb852ab','ACKNOWLEDGE','{"deadLetters": {"ids": [6]}}','where the id is among 6','apikey:operator','node-1',0,'By mistake.',NULL,NULL,'FINISHED','','','2026-12-31 23:01:21.762300','2026-12-31 23:01:21.770650','2026-12-31 23:01:21.770634','2026-12-31 23:01:21.770634','2026-12-31 23:01:21.762313',0,1,1,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('336e1b9ff8bc4ffdbeab9702ed1715aa','REQUEUE','{"deadLetters": {"ids": [5, 6]}}','where the id is among 5, 6','apikey:operator','node-1',1,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:21.813556','2026-12-31 23:01:21.830356','2026-12-31 23:01:21.830336','2026-12-31 23:01:21.830336','2026-12-31 23:01:21.813568',0,2,1,'{}','[]','[]',1,1,1,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('0ec6c68970d4468791cffc0170feb39f','UNDO:ACKNOWLEDGE','{}','that operation fb7d8109-ffe4-4e3a-8b4e-29f3afb852ab changed','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:21.877065','2026-12-31 23:01:21.889565','2026-12-31 23:01:21.889530','2026-12-31 23:01:21.889530','2026-12-31 23:01:21.877077',0,1,1,'{}','[]','[]',1,1,0,1,'fb7d8109ffe44e3a8b4e29f3afb852ab');
INSERT INTO "trax_bulk_operation" VALUES('1b569cbcc9fd4f55b50156b3713ee7e1','CUSTOM:auth.group:upgrade.greet','{}','','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.854936','2026-12-31 23:01:22.875135','2026-12-31 23:01:22.875109','2026-12-31 23:01:22.875109','2026-12-31 23:01:22.854951',0,2,2,'{}','[]','[]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('0c4557e6c81848668287c7aedf038b4c','REQUEUE','{"deadLetters": {"ids": [2]}}','where the id is among 2','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:21.951337','2026-12-31 23:01:21.967634','2026-12-31 23:01:21.967610','2026-12-31 23:01:21.967610','2026-12-31 23:01:21.951353',0,1,1,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('4fe0f68b3e9a4a038741b38f2e3c8af3','ACKNOWLEDGE','{"deadLetters": {"ids": [3]}}','where the id is among 3','apikey:operator','node-1',0,'Refunded.',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.128831','2026-12-31 23:01:22.140988','2026-12-31 23:01:22.140960','2026-12-31 23:01:22.140960','2026-12-31 23:01:22.128848',0,1,1,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('1262b43a1d3d4906b41d6309d5918312','TRIGGER','{"manifests": {"ids": [14]}}','where the id is among 14','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.198801','2026-12-31 23:01:22.219585','2026-12-31 23:01:22.219553','2026-12-31 23:01:22.219553','2026-12-31 23:01:22.198824',0,1,1,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('28453e92e2ae44ab962fc1a79942f2dc','TRIGGER','{"manifests": {"ids": [27]}}','where the id is among 27','apikey:operator','node-1',1,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.281701','2026-12-31 23:01:22.299552','2026-12-31 23:01:22.299530','2026-12-31 23:01:22.299530','2026-12-31 23:01:22.281726',0,1,1,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('8ca537f92493493680f033318600a0cd','ENABLE','{"manifests": {"ids": [7, 25]}}','where the id is among 7, 25','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.560715','2026-12-31 23:01:22.575666','2026-12-31 23:01:22.575640','2026-12-31 23:01:22.575640','2026-12-31 23:01:22.560737',0,2,2,'{}','[]','[]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('2514a2c3d460467e9d4283f606762de1','DISABLE','{"manifests": {"ids": [6, 15]}}','where the id is among 6, 15','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.633492','2026-12-31 23:01:22.650076','2026-12-31 23:01:22.650038','2026-12-31 23:01:22.650038','2026-12-31 23:01:22.633517',0,2,2,'{}','[]','[]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('6dca0aae0b9f4f92a2500ff4412b6d15','WITHDRAW','{"workQueue": {"ids": [35, 36]}}','where the id is among 35, 36','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.697962','2026-12-31 23:01:22.710996','2026-12-31 23:01:22.710974','2026-12-31 23:01:22.710974','2026-12-31 23:01:22.697978',0,2,2,'{}','[]','[]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('849e91b6745741d58c1a089b4af5e4fd','TRIGGER','{"manifests": {"ids": [17, 18, 19, 20]}}','where the id is among 17, 18, 19, 20','apikey:operator','node-1',0,'',NULL,NULL,'FINISHED','','','2026-12-31 23:01:22.949609','2026-12-31 23:01:22.977699','2026-12-31 23:01:22.977673','2026-12-31 23:01:22.977673','2026-12-31 23:01:22.949628',0,4,4,'{}','[]','[]',4,4,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('52911cc6f01345fc990332880115a084','REQUEUE','{"deadLetters": {"ids": [8, 9, 10]}}','where the id is among 8, 9, 10','apikey:operator','node-1',1,'',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2026-12-31 23:01:23.309785',NULL,'2026-12-31 23:01:23.332869','2026-12-31 23:01:23.332869','2026-12-31 23:01:23.309813',0,3,3,'{}','[]','[]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('b3c57454472d4d4ca772d06dbe7a3b37','ACKNOWLEDGE','{"deadLetters": {"ids": [11, 12, 13]}}','where the id is among 11, 12, 13','apikey:operator','node-1',0,'Written off.',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2026-12-31 23:01:23.379270',NULL,'2026-12-31 23:01:23.390963','2026-12-31 23:01:23.390963','2026-12-31 23:01:23.379286',0,3,3,'{}','[]','[]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('ac2271240c71420590a530e12344f919','DISABLE','{"manifests": {"ids": [21, 22, 23, 24]}}','where the id is among 21, 22, 23, 24','apikey:operator','node-1',0,'',0.01,NULL,'PAUSED','','Paused by operator (apikey:operator).','2026-12-31 23:01:23.423138',NULL,'2026-12-31 23:03:03.423138','2026-12-31 23:01:23.435363','2026-12-31 23:01:23.423156',0,4,4,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('e362b9b728534f52a86f13a014241a4c','UNDO:TRIGGER','{}','that operation 849e91b6-7457-41d5-8c1a-089b4af5e4fd changed','apikey:operator','node-1',0,'',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2026-12-31 23:01:23.591344',NULL,'2026-12-31 23:01:23.605039','2026-12-31 23:01:23.605039','2026-12-31 23:01:23.591364',0,4,4,'{}','[]','[]',2,2,0,1,'849e91b6745741d58c1a089b4af5e4fd');
INSERT INTO "trax_bulk_operation" VALUES('bc0cb797ddb64f26b6669a0e10a3d4d4','IMPORT:manifests','{}','from manifests.csv into manifests','apikey:operator','node-1',0,'',NULL,NULL,'PAUSED','','Paused by operator (apikey:operator).','2026-12-31 23:01:23.635610',NULL,'2026-12-31 23:01:23.650230','2026-12-31 23:01:23.650230','2026-12-31 23:01:23.635624',0,8,7,'{"created": 6, "changed": 1, "unchanged": 0, "invalid": 1}','[[9, "cron: Give five fields: minute, hour, day of month, month and day of week."]]','["upgrade.greet"]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('2c2964ae6dc041498a6f3b7a48f20029','REQUEUE','{"deadLetters": {"ids": [14, 15]}}','where the id is among 14, 15','apikey:operator','node-1',0,'',NULL,1,'RUNNING','TRYING','','2026-12-31 23:01:23.698809',NULL,'2026-12-31 23:01:24.216603','2026-12-31 23:01:23.712519','2026-12-31 23:01:23.698823',0,2,2,'{}','[]','[]',1,1,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('018eba5740ed42fc8cd98bb7bc47e536','IMPORT:workQueue','{}','from queue.csv into the queue','apikey:operator','node-1',0,'',NULL,NULL,'RUNNING','','','2026-12-31 23:01:23.752813',NULL,'2026-12-31 23:01:23.761630','2026-12-31 23:01:23.761630','2026-12-31 23:01:23.752823',0,5,4,'{"created": 4, "changed": 0, "unchanged": 0, "invalid": 1}','[[6, "priority: Input should be less than or equal to 31."]]','[]',2,2,0,1,NULL);
INSERT INTO "trax_bulk_operation" VALUES('a9cf71c533324f0ab0c58fc244b2b5a3','ACKNOWLEDGE','{"deadLetters": {"ids": [7]}}','where the id is among 7','apikey:operator','',0,'Planned before.',NULL,NULL,'PLANNED','','','2026-12-31 23:01:23.883287',NULL,'2026-12-31 23:01:23.769465','2026-12-31 23:01:23.769468','2026-12-31 23:01:23.769470',0,1,1,'{}','[]','[]',0,0,0,1,NULL);
CREATE TABLE "trax_dead_letter" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "reason" text NOT NULL, "cause" varchar(12) NOT NULL, "retries_used" smallint unsigned NOT NULL CHECK ("retries_used" >= 0), "created_at" datetime NOT NULL, "status" varchar(21) NOT NULL, "resolved_at" datetime NULL, "note" text NOT NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "requeued_as_id" bigint NULL REFERENCES "trax_queue_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "run_id" bigint NULL UNIQUE REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_letter_resolved_time" CHECK ((("status" = 'AWAITING_INTERVENTION' AND "resolved_at" IS NULL) OR (NOT ("status" = 'AWAITING_INTERVENTION') AND NOT ("resolved_at" IS NULL)))));
INSERT INTO "trax_dead_letter" VALUES(1,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',NULL,NULL,1);
INSERT INTO "trax_dead_letter" VALUES(2,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','RETRIED','2026-12-31 23:01:21.964317','',NULL,38,2);
INSERT INTO "trax_dead_letter" VALUES(3,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','ACKNOWLEDGED','2026-12-31 23:01:22.139040','Refunded.',NULL,NULL,3);
INSERT INTO "trax_dead_letter" VALUES(4,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',NULL,36,4);
INSERT INTO "trax_dead_letter" VALUES(5,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','RETRIED','2026-12-31 23:01:21.827375','',NULL,37,5);
INSERT INTO "trax_dead_letter" VALUES(6,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',NULL,NULL,6);
INSERT INTO "trax_dead_letter" VALUES(7,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',NULL,NULL,7);
INSERT INTO "trax_dead_letter" VALUES(8,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','RETRIED','2026-12-31 23:01:23.327188','',NULL,46,8);
INSERT INTO "trax_dead_letter" VALUES(9,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','RETRIED','2026-12-31 23:01:23.327188','',NULL,47,9);
INSERT INTO "trax_dead_letter" VALUES(10,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',NULL,NULL,10);
INSERT INTO "trax_dead_letter" VALUES(11,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','ACKNOWLEDGED','2026-12-31 23:01:23.389163','Written off.',NULL,NULL,11);
INSERT INTO "trax_dead_letter" VALUES(12,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','ACKNOWLEDGED','2026-12-31 23:01:23.389163','Written off.',NULL,NULL,12);
INSERT INTO "trax_dead_letter" VALUES(13,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',NULL,NULL,13);
INSERT INTO "trax_dead_letter" VALUES(14,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','RETRIED','2026-12-31 23:01:23.709311','',NULL,48,14);
INSERT INTO "trax_dead_letter" VALUES(15,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',NULL,NULL,15);
INSERT INTO "trax_dead_letter" VALUES(16,'upgrade.charge','TransientError: The gateway is down.','876960250afc',0,'2026-12-31 23:01:21.220169','AWAITING_INTERVENTION',NULL,'',26,NULL,18);
CREATE TABLE "trax_decision" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "question" varchar(200) NOT NULL, "occurrence" integer unsigned NOT NULL CHECK ("occurrence" >= 0), "answer" text NOT NULL, "replayed" bool NOT NULL, "decided_at" datetime NOT NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_decision_question" UNIQUE ("run_id", "question", "occurrence"));
INSERT INTO "trax_decision" VALUES(1,'channel',0,'"email"',0,'2026-12-31 23:01:21.149395',1);
INSERT INTO "trax_decision" VALUES(2,'channel',0,'"email"',0,'2026-12-31 23:01:21.154190',2);
INSERT INTO "trax_decision" VALUES(3,'channel',0,'"email"',0,'2026-12-31 23:01:21.158120',3);
INSERT INTO "trax_decision" VALUES(4,'channel',0,'"email"',0,'2026-12-31 23:01:21.162093',4);
INSERT INTO "trax_decision" VALUES(5,'channel',0,'"email"',0,'2026-12-31 23:01:21.165809',5);
INSERT INTO "trax_decision" VALUES(6,'channel',0,'"email"',0,'2026-12-31 23:01:21.169503',6);
INSERT INTO "trax_decision" VALUES(7,'channel',0,'"email"',0,'2026-12-31 23:01:21.173169',7);
INSERT INTO "trax_decision" VALUES(8,'channel',0,'"email"',0,'2026-12-31 23:01:21.176575',8);
INSERT INTO "trax_decision" VALUES(9,'channel',0,'"email"',0,'2026-12-31 23:01:21.179638',9);
INSERT INTO "trax_decision" VALUES(10,'channel',0,'"email"',0,'2026-12-31 23:01:21.182611',10);
INSERT INTO "trax_decision" VALUES(11,'channel',0,'"email"',0,'2026-12-31 23:01:21.185508',11);
INSERT INTO "trax_decision" VALUES(12,'channel',0,'"email"',0,'2026-12-31 23:01:21.188314',12);
INSERT INTO "trax_decision" VALUES(13,'channel',0,'"email"',0,'2026-12-31 23:01:21.191096',13);
INSERT INTO "trax_decision" VALUES(14,'channel',0,'"email"',0,'2026-12-31 23:01:21.193981',14);
INSERT INTO "trax_decision" VALUES(15,'channel',0,'"email"',0,'2026-12-31 23:01:21.197139',15);
INSERT INTO "trax_decision" VALUES(16,'channel',0,'"email"',0,'2026-12-31 23:01:21.200115',16);
INSERT INTO "trax_decision" VALUES(17,'channel',0,'"email"',0,'2026-12-31 23:01:21.205407',18);
INSERT INTO "trax_decision" VALUES(18,'channel',0,'"email"',0,'2026-12-31 23:01:21.208318',19);
INSERT INTO "trax_decision" VALUES(37,'channel',0,'"email"',0,'2026-12-31 23:01:21.470485',22);
CREATE TABLE "trax_host" ("id" char(32) NOT NULL PRIMARY KEY, "name" varchar(255) NOT NULL, "version" varchar(50) NOT NULL, "slots" integer unsigned NULL CHECK ("slots" >= 0), "trains" text NOT NULL CHECK ((JSON_VALID("trains") OR "trains" IS NULL)), "started_at" datetime NOT NULL, "heartbeat_at" datetime NOT NULL);
INSERT INTO "trax_host" VALUES('69733234c86b4a82b51778735baede4f','node-1','0.1.0',8,'["test.fails", "test.fails_until_fixed", "test.signs_all_in", "test.signs_in", "test.succeeds", "test.waits", "trax.prune", "upgrade.archive", "upgrade.charge", "upgrade.charge_with_retries", "upgrade.fan_out", "upgrade.greet", "upgrade.payroll", "upgrade.report", "upgrade.tag"]','2026-12-31 23:01:21.058877','2026-12-31 23:01:21.060');
CREATE TABLE "trax_manifest" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "input" text NOT NULL, "secrets" text NOT NULL, "priority" smallint unsigned NOT NULL CHECK ("priority" >= 0), "max_retries" smallint unsigned NOT NULL CHECK ("max_retries" >= 0), "timeout_seconds" integer unsigned NULL CHECK ("timeout_seconds" >= 0), "external_id" varchar(200) NOT NULL, "is_enabled" bool NOT NULL, "replay_decisions_on_retry" bool NOT NULL, "hold_on_dead_letter" bool NOT NULL, "schedule_type" varchar(9) NOT NULL, "cron" varchar(200) NOT NULL, "timezone" varchar(64) NOT NULL, "interval_seconds" integer unsigned NULL CHECK ("interval_seconds" >= 0), "run_at" datetime NULL, "next_run_at" datetime NULL, "last_success_at" datetime NULL, "version" integer unsigned NOT NULL CHECK ("version" >= 0), "fingerprint" varchar(32) NOT NULL, "is_declared" bool NOT NULL, "depends_on_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "group_id" bigint NOT NULL REFERENCES "trax_manifest_group" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_manifest_ref" UNIQUE ("external_id"), CONSTRAINT "trax_manifest_priority" CHECK ("priority" <= 31), CONSTRAINT "trax_manifest_not_own_parent" CHECK (NOT ("depends_on_id" = ("id") AND "depends_on_id" IS NOT NULL)), CONSTRAINT "trax_manifest_cron" CHECK ((("schedule_type" = 'CRON' AND NOT ("cron" = '')) OR (NOT ("schedule_type" = 'CRON') AND "cron" = ''))), CONSTRAINT "trax_manifest_interval" CHECK ((("schedule_type" = 'INTERVAL' AND "interval_seconds" IS NOT NULL) OR (NOT ("schedule_type" = 'INTERVAL') AND NOT ("interval_seconds" IS NOT NULL)))), CONSTRAINT "trax_manifest_once" CHECK ((("schedule_type" = 'ONCE' AND "run_at" IS NOT NULL) OR (NOT ("schedule_type" = 'ONCE') AND NOT ("run_at" IS NOT NULL)))));
INSERT INTO "trax_manifest" VALUES(1,'trax.prune','','',0,3,NULL,'trax.prune',1,1,0,'INTERVAL','','UTC',3600,NULL,'2027-01-01 00:01:20.355395',NULL,1,'d08f05cf8777f0c391fa94e3a5f3742f',1,NULL,3);
INSERT INTO "trax_manifest" VALUES(2,'upgrade.greet','"cron"','',0,3,NULL,'declared-cron',1,1,1,'CRON','0 2 1 1 *','Europe/Paris',NULL,NULL,'2027-01-01 01:00:00',NULL,1,'56ffbf33e2511da6a447144ebb706473',1,NULL,2);
INSERT INTO "trax_manifest" VALUES(3,'upgrade.tag','[9, 2, 100]','',5,3,NULL,'declared-interval',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-01 23:01:20.355395',NULL,1,'d8135c29c1d2adbe1e41ca80900af8f2',1,NULL,1);
INSERT INTO "trax_manifest" VALUES(4,'upgrade.greet','"once"','',0,3,NULL,'declared-once',1,1,1,'ONCE','','UTC',NULL,'2090-01-01 09:00:00','2090-01-01 09:00:00',NULL,1,'2f1d469e500b892f1671523a9eefd384',1,NULL,1);
INSERT INTO "trax_manifest" VALUES(5,'upgrade.charge','{"customer": "declared", "token": "**********"}','[[["token"], "token-of-declared"]]',0,0,60,'declared-on-demand',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'eff0033d42c17134b4272e905e9b7f1f',1,NULL,1);
INSERT INTO "trax_manifest" VALUES(6,'upgrade.greet','"disabled"','',0,3,NULL,'declared-disabled',0,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-01 23:01:20.355395',NULL,2,'da60d25c8b5468e83a0f88af0cc8a083',1,NULL,1);
INSERT INTO "trax_manifest" VALUES(7,'upgrade.greet','"enabled"','',0,3,NULL,'declared-enabled',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-01 23:01:20.355395',NULL,3,'e4439956462895936cc64fea9b027d7f',1,NULL,1);
INSERT INTO "trax_manifest" VALUES(8,'upgrade.greet','"dependent"','',0,3,NULL,'declared-dependent',1,1,1,'DEPENDENT','','UTC',NULL,NULL,NULL,NULL,1,'197236b0817eb72e8b3818f1dc9525a9',1,5,1);
INSERT INTO "trax_manifest" VALUES(9,'upgrade.greet','"api-cron"','',0,3,NULL,'api-cron',1,1,1,'CRON','30 6 1 1 *','Asia/Tokyo',NULL,NULL,'2027-12-31 21:30:00',NULL,1,'4a87184039711ed2c462fa47e9e3a266',0,NULL,2);
INSERT INTO "trax_manifest" VALUES(10,'upgrade.greet','"api-interval"','',3,3,NULL,'api-interval',1,1,1,'INTERVAL','','UTC',86400,NULL,'2027-01-01 23:01:20.956081',NULL,1,'d18fd2d63a479d5486ed4d5c0308a711',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(11,'upgrade.greet','"api-once"','',0,3,NULL,'api-once',1,1,1,'ONCE','','UTC',NULL,'2090-01-01 09:00:00','2090-01-01 09:00:00',NULL,1,'24a2d7694d9dd6c61ba3170f68d9fb2f',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(12,'upgrade.charge','{"customer": "api-on-demand", "token": "**********"}','[[["token"], "token-of-api-on-demand"]]',0,1,60,'api-on-demand',1,1,0,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'8c07c8a169683da8e32916328e43ad7c',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(13,'upgrade.greet','"api-dependent"','',0,3,NULL,'api-dependent',1,1,1,'DEPENDENT','','UTC',NULL,NULL,NULL,NULL,1,'d7edf3f2244ea38defeeb0fcc4e8cba0',0,12,1);
INSERT INTO "trax_manifest" VALUES(14,'upgrade.greet','"triggered"','',0,3,NULL,'triggered',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'e1bc172f0e70d738710ad9d30af3df45',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(15,'upgrade.greet','"disabled"','',0,3,NULL,'disabled',0,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'799ae09d83bba1621184ef6111901bc7',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(16,'upgrade.greet','"edited-by-import"','',0,3,NULL,'edited-by-import',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'d44a45915003920d86864001b8c32f7a',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(17,'upgrade.greet','"half-undone-1"','',0,3,NULL,'half-undone-1',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'70d1fdd074c025bfafce8e7b1660ca47',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(18,'upgrade.greet','"half-undone-2"','',0,3,NULL,'half-undone-2',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'129d9eb697a077b39befaaf5e77e6eeb',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(19,'upgrade.greet','"half-undone-3"','',0,3,NULL,'half-undone-3',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'5e7db738fa1d2939aed39bf917c73ff6',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(20,'upgrade.greet','"half-undone-4"','',0,3,NULL,'half-undone-4',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'fb199ec3234b12537a74287cd61a48ba',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(21,'upgrade.greet','"paced-1"','',0,3,NULL,'paced-1',0,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'e3d8af8aba4aab29aa04b6febcdbfb32',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(22,'upgrade.greet','"paced-2"','',0,3,NULL,'paced-2',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'92a02746402d0f10f3d1a7ae0412c4d8',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(23,'upgrade.greet','"paced-3"','',0,3,NULL,'paced-3',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'a5fffda269eca7d5e0a9729c67be94bd',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(24,'upgrade.greet','"paced-4"','',0,3,NULL,'paced-4',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'abb281c56cdf2e0f0ab2b6dc3ce6254e',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(25,'upgrade.greet','"enabled"','',0,3,NULL,'enabled',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,2,'b222e1a02e89fc1c7bac0fd318ca3d46',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(26,'upgrade.charge','{"customer": "held", "token": "**********"}','[[["token"], "token-of-held"]]',0,0,NULL,'held',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'04211e633c8705f424844efa3b0483ca',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(27,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',0,2,NULL,'brought-forward',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'b437a4a3be8ea0995c0bf229bd73e52a',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(28,'upgrade.greet','"one"','',0,3,NULL,'imported-1',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'df042f24eba1d7d001173fdbaf621b64',0,NULL,1);
INSERT INTO "trax_manifest" VALUES(29,'upgrade.greet','"two"','',0,3,NULL,'imported-2',1,1,1,'ON_DEMAND','','UTC',NULL,NULL,NULL,NULL,1,'7b21565b3b2b045dc4b124c8da4fbf51',0,NULL,1);
CREATE TABLE "trax_manifest_group" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(200) NOT NULL UNIQUE, "is_enabled" bool NOT NULL, "priority" smallint unsigned NOT NULL CHECK ("priority" >= 0), "max_active_jobs" integer unsigned NULL CHECK ("max_active_jobs" >= 0), CONSTRAINT "trax_group_priority" CHECK ("priority" <= 31));
INSERT INTO "trax_manifest_group" VALUES(1,'default',1,0,NULL);
INSERT INTO "trax_manifest_group" VALUES(2,'nightly',1,4,2);
INSERT INTO "trax_manifest_group" VALUES(3,'trax',1,0,NULL);
CREATE TABLE "trax_node_lock" ("name" varchar(255) NOT NULL PRIMARY KEY);
INSERT INTO "trax_node_lock" VALUES('node-1');
CREATE TABLE "trax_queue_entry" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "input" text NOT NULL, "secrets" text NOT NULL, "priority" smallint unsigned NOT NULL CHECK ("priority" >= 0), "max_retries" smallint unsigned NOT NULL CHECK ("max_retries" >= 0), "timeout_seconds" integer unsigned NULL CHECK ("timeout_seconds" >= 0), "external_id" varchar(200) NOT NULL, "fingerprint" varchar(32) NOT NULL, "job_key" varchar(32) NOT NULL, "parent_id" bigint NULL, "replay_of" bigint NULL, "status" varchar(10) NOT NULL, "lane" varchar(230) NOT NULL, "retries_used" smallint unsigned NOT NULL CHECK ("retries_used" >= 0), "by_operator" bool NOT NULL, "ask_afresh" bool NOT NULL, "created_at" datetime NOT NULL, "run_at" datetime NOT NULL, "left_queue_at" datetime NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, "operation_id" char(32) NULL REFERENCES "trax_bulk_operation" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_entry_ref" UNIQUE ("external_id"), CONSTRAINT "trax_entry_left_time" CHECK ((("status" = 'QUEUED' AND "left_queue_at" IS NULL) OR (NOT ("status" = 'QUEUED') AND NOT ("left_queue_at" IS NULL)))));
INSERT INTO "trax_queue_entry" VALUES(1,'upgrade.charge','{"customer": "dead", "token": "**********"}','[[["token"], "token-of-dead"]]',0,0,NULL,'dead','7e763ff84c8efb2252a0900ad320c185','01a2ce562225a3a68bc58d4a8b7d84bc',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.061500','2026-12-31 23:01:21.061500','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(2,'upgrade.charge','{"customer": "requeued", "token": "**********"}','[[["token"], "token-of-requeued"]]',0,0,NULL,'requeued','39271b501fca6a17424f9dfc5be6d858','01a2ce562228d963f1d6d5a72da2d274',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.064415','2026-12-31 23:01:21.064415','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(3,'upgrade.charge','{"customer": "acknowledged", "token": "**********"}','[[["token"], "token-of-acknowledged"]]',0,0,NULL,'acknowledged','a9f453ae397c47951ae80d6bf90ae88c','01a2ce56222abc868d7c6f4c57c4922b',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.066799','2026-12-31 23:01:21.066799','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(4,'upgrade.charge','{"customer": "served", "token": "**********"}','[[["token"], "token-of-served"]]',0,0,NULL,'served','48e692010cba402c646ae353dacfd980','01a2ce56222d98377e9217487632ed32',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.069131','2026-12-31 23:01:21.069131','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(5,'upgrade.charge','{"customer": "retry-done", "token": "**********"}','[[["token"], "token-of-retry-done"]]',0,0,NULL,'retry-done','92dc4b4c6fd5bfa7c663e9951da31b20','01a2ce56222fd134ab719ae387bcd054',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.071300','2026-12-31 23:01:21.071300','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(6,'upgrade.charge','{"customer": "retry-failed", "token": "**********"}','[[["token"], "token-of-retry-failed"]]',0,0,NULL,'retry-failed','05e5ae5ce1ef018cfbf2c6816273944a','01a2ce562231e2894678e67c2535e952',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.073492','2026-12-31 23:01:21.073492','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(7,'upgrade.charge','{"customer": "planned", "token": "**********"}','[[["token"], "token-of-planned"]]',0,0,NULL,'planned','61748fcdfcd3041f26a242c02e525597','01a2ce5622334d529352308a773fe05e',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.075601','2026-12-31 23:01:21.075601','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(8,'upgrade.charge','{"customer": "afresh-1", "token": "**********"}','[[["token"], "token-of-afresh-1"]]',0,0,NULL,'afresh-1','92ceec501e4e45522163851823801e09','01a2ce56223547d9bdd0922a7048f67e',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.077694','2026-12-31 23:01:21.077694','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(9,'upgrade.charge','{"customer": "afresh-2", "token": "**********"}','[[["token"], "token-of-afresh-2"]]',0,0,NULL,'afresh-2','5e854dd24087fe1a9696fd6476e25f9c','01a2ce56223735e9adbe4d315a03e537',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.079777','2026-12-31 23:01:21.079777','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(10,'upgrade.charge','{"customer": "afresh-3", "token": "**********"}','[[["token"], "token-of-afresh-3"]]',0,0,NULL,'afresh-3','b65dde5d7ab98f611de4ffe1ee84bdca','01a2ce56223968fa0f66915c25476b69',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.081851','2026-12-31 23:01:21.081851','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(11,'upgrade.charge','{"customer": "noted-1", "token": "**********"}','[[["token"], "token-of-noted-1"]]',0,0,NULL,'noted-1','f845c3ce7f786fcd516df4f5534c80b9','01a2ce56223beb75e4f2aa9397c1ec2e',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.083834','2026-12-31 23:01:21.083834','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(12,'upgrade.charge','{"customer": "noted-2", "token": "**********"}','[[["token"], "token-of-noted-2"]]',0,0,NULL,'noted-2','fc067f49f39793579e6fc368b9d4fcf6','01a2ce56223dc4b32734b5140aa7fe49',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.085841','2026-12-31 23:01:21.085841','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(13,'upgrade.charge','{"customer": "noted-3", "token": "**********"}','[[["token"], "token-of-noted-3"]]',0,0,NULL,'noted-3','3860f8240430fee8cd0f3d81590fbb61','01a2ce56223fe0c749eca28cd9173abf',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.087814','2026-12-31 23:01:21.087814','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(14,'upgrade.charge','{"customer": "canary-1", "token": "**********"}','[[["token"], "token-of-canary-1"]]',0,0,NULL,'canary-1','20aa3c78afea557e61ddc61f21a99b46','01a2ce562241e3091dc8cfbddd08df50',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.089849','2026-12-31 23:01:21.089849','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(15,'upgrade.charge','{"customer": "canary-2", "token": "**********"}','[[["token"], "token-of-canary-2"]]',0,0,NULL,'canary-2','7df26162bae299719cee37d734ef7a06','01a2ce562243b231bf3f801f0533058e',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.091806','2026-12-31 23:01:21.091806','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(16,'upgrade.charge_with_retries','{"customer": "retrying", "token": "**********"}','[[["token"], "token-of-retrying"]]',0,2,NULL,'retrying','7cd9c222bc4eb9c3f6d8b5f91ac810f5','01a2ce562245230ead3ca01e0c70ac3f',NULL,NULL,'DISPATCHED','0:0:upgrade.charge_with_retries',0,0,0,'2026-12-31 23:01:21.093866','2026-12-31 23:01:21.093866','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(17,'upgrade.fan_out','','',0,3,NULL,'parent','20bb0f70c21f6850be5182d90e453cb5','01a2ce56224744a57caf57c982b46991',NULL,NULL,'DISPATCHED','0:0:upgrade.fan_out',0,0,0,'2026-12-31 23:01:21.095798','2026-12-31 23:01:21.095798','2026-12-31 23:01:21.144751',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(18,'upgrade.charge','{"customer": "held", "token": "**********"}','[[["token"], "token-of-held"]]',0,0,NULL,'01a2ce562258d8f05ef08a8614581305','','01a2ce562258c09bf6013ad334beac26',NULL,NULL,'DISPATCHED','1:0:upgrade.charge',0,1,0,'2026-12-31 23:01:21.112615','2026-12-31 23:01:21.112615','2026-12-31 23:01:21.144751',26,NULL);
INSERT INTO "trax_queue_entry" VALUES(19,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',0,2,NULL,'01a2ce56226a0bd60060c9511635eecb','','01a2ce56226a38c635a15dab1af6ce32',NULL,NULL,'DISPATCHED','1:0:upgrade.charge',0,1,0,'2026-12-31 23:01:21.130117','2026-12-31 23:01:21.130117','2026-12-31 23:01:21.144751',27,NULL);
INSERT INTO "trax_queue_entry" VALUES(20,'upgrade.greet','"child"','',0,3,NULL,'child','0ace0c05c03eb761e31b6c1d65201ab6','01a2ce5622b27cca9101605e74b10bc3',17,NULL,'DISPATCHED','0:0:upgrade.greet',0,0,0,'2026-12-31 23:01:21.202864','2026-12-31 23:01:21.202864','2026-12-31 23:01:21.226693',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(21,'upgrade.charge_with_retries','{"customer": "retrying", "token": "**********"}','[[["token"], "token-of-retrying"]]',0,2,NULL,'01a2ce5622c516b4e7d9dc8f8765b590','','01a2ce562245230ead3ca01e0c70ac3f',NULL,16,'QUEUED','0:0:upgrade.charge_with_retries',1,0,0,'2026-12-31 23:01:21.220169','2026-12-31 23:56:42.274638',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(22,'upgrade.charge','{"customer": "brought-forward", "token": "**********"}','[[["token"], "token-of-brought-forward"]]',0,2,NULL,'01a2ce5622c50bd9b981d3d4c12f3e29','','01a2ce56226a38c635a15dab1af6ce32',NULL,NULL,'QUEUED','1:0:upgrade.charge',1,1,1,'2026-12-31 23:01:21.220169','2026-12-31 23:01:22.298153',NULL,27,'28453e92e2ae44ab962fc1a79942f2dc');
INSERT INTO "trax_queue_entry" VALUES(23,'upgrade.charge','{"customer": "cancelled", "token": "**********"}','[[["token"], "token-of-cancelled"]]',0,0,NULL,'cancelled','c665bd743736ad88579c7dc1949d929c','01a2ce5622ce710fec4c431fe39f2c33',NULL,NULL,'DISPATCHED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.230297','2026-12-31 23:01:21.230297','2026-12-31 23:01:21.233087',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(24,'upgrade.charge_with_retries','{"customer": "orphan", "token": "**********"}','[[["token"], "token-of-orphan"]]',0,2,NULL,'orphan','3c30e4c4bc353cd03effa7ff2c8d2da1','01a2ce5623b72fa737a48bd0d31db04c',NULL,NULL,'DISPATCHED','0:0:upgrade.charge_with_retries',0,0,0,'2026-12-31 23:01:21.463685','2026-12-31 23:01:21.463685','2026-12-31 23:01:21.467548',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(25,'upgrade.charge','{"customer": "python", "token": "**********"}','[[["token"], "token-of-python"]]',0,0,NULL,'python-secret','fa1a38ba04690ce81f813f74cfe7b108','01a2ce5623c234e6de78bcdcd225d4d8',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.474588','2026-12-31 23:01:21.474588',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(26,'upgrade.tag','[9, 2, 100]','',0,3,NULL,'python-set','ee48645994d8c4723735727084cdf5df','01a2ce5623c52cadd30fe4301342abfe',NULL,NULL,'QUEUED','0:0:upgrade.tag',0,0,0,'2026-12-31 23:01:21.477268','2026-12-31 23:01:21.477268',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(27,'upgrade.report','{"name": "sales", "pages": 1, "request": "42b09cfa-b5e8-4896-8a94-5b12fc082348"}','',0,3,NULL,'python-defaults','05aa074045042a725c36741660aa3402','01a2ce5623c8f24e73269a5ffc0e0a08',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2026-12-31 23:01:21.480733','2026-12-31 23:01:21.480733',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(28,'upgrade.greet','"later"','',7,3,NULL,'python-later','80c408815a410b79527549fa5eae797b','01a2ce5623ccd2ece423cfb819a3445e',NULL,NULL,'QUEUED','0:7:upgrade.greet',0,0,0,'2026-12-31 23:01:21.484602','2090-01-01 09:00:00',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(29,'upgrade.archive','','',0,3,NULL,'python-no-input','249e3ccb73e6c1fb652d29afa2b90f65','01a2ce5623d067b0bc304d40f8c520fc',NULL,NULL,'QUEUED','0:0:upgrade.archive',0,0,0,'2026-12-31 23:01:21.488096','2026-12-31 23:01:21.488096',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(30,'upgrade.charge','{"customer": "batch-secret", "token": "**********"}','[[["token"], "token-of-batch-secret"]]',0,0,NULL,'batch-secret','a26d2eac67910ac8fd64012c1053274f','01a2ce5623ddd848c5568c8742950b5d',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,0,0,'2026-12-31 23:01:21.501522','2026-12-31 23:01:21.501522',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(31,'upgrade.tag','[9, 2, 100]','',0,3,NULL,'batch-set','ee48645994d8c4723735727084cdf5df','01a2ce5623dd48fb121c63af496793e4',NULL,NULL,'QUEUED','0:0:upgrade.tag',0,0,0,'2026-12-31 23:01:21.501685','2026-12-31 23:01:21.501685',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(32,'upgrade.report','{"name": "stock", "pages": 1, "request": "1029e1d2-1224-4d95-a627-1dae8a995ba4"}','',0,3,NULL,'batch-defaults','7dd84c16bb2c3c609956935eb56c9ce0','01a2ce5623dd83f0d8a6e28ad95f9967',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2026-12-31 23:01:21.501843','2026-12-31 23:01:21.501843',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(33,'upgrade.greet','"batch-later"','',7,3,NULL,'batch-later','479f7c9c89a728b34b6d8e3cb76a387d','01a2ce5623ddd6ca81435dfd2150c87b',NULL,NULL,'QUEUED','0:7:upgrade.greet',0,0,0,'2026-12-31 23:01:21.501948','2090-01-01 09:00:00',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(34,'upgrade.payroll','','',0,3,NULL,'batch-restricted','a978201ef980ecc082379878a2126462','01a2ce5623de03198f28340d2d75a599',NULL,NULL,'QUEUED','0:0:upgrade.payroll',0,0,0,'2026-12-31 23:01:21.501999','2026-12-31 23:01:21.501999',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(35,'upgrade.greet','"withdrawn"','',0,3,NULL,'withdrawn','4784e706d01b25bf5e83de5cb1cc6906','01a2ce5623de4176e1309723f30f98b9',NULL,NULL,'CANCELLED','0:0:upgrade.greet',0,0,0,'2026-12-31 23:01:21.502056','2026-12-31 23:01:21.502056','2026-12-31 23:01:22.708783',NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(36,'upgrade.charge','{"customer": "served", "token": "**********"}','[[["token"], "token-of-served"]]',0,0,NULL,'01a2ce562434edaeeb57305106ad5788','','01a2ce56222d98377e9217487632ed32',NULL,4,'CANCELLED','0:0:upgrade.charge',0,1,0,'2026-12-31 23:01:21.585709','2026-12-31 23:01:21.585709','2026-12-31 23:01:22.708783',NULL,'da6a9daf022746f498be966c7cf6b2ae');
INSERT INTO "trax_queue_entry" VALUES(37,'upgrade.charge','{"customer": "retry-done", "token": "**********"}','[[["token"], "token-of-retry-done"]]',0,0,NULL,'01a2ce562524ac9a6daa571621473b55','','01a2ce56222fd134ab719ae387bcd054',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2026-12-31 23:01:21.827375','2026-12-31 23:01:21.827375',NULL,NULL,'336e1b9ff8bc4ffdbeab9702ed1715aa');
INSERT INTO "trax_queue_entry" VALUES(38,'upgrade.charge','{"customer": "requeued", "token": "**********"}','[[["token"], "token-of-requeued"]]',0,0,NULL,'01a2ce5625ae369ca80fd15690314e7b','','01a2ce562228d963f1d6d5a72da2d274',NULL,2,'QUEUED','0:0:upgrade.charge',0,1,0,'2026-12-31 23:01:21.964317','2026-12-31 23:01:21.964317',NULL,NULL,'0c4557e6c81848668287c7aedf038b4c');
INSERT INTO "trax_queue_entry" VALUES(39,'upgrade.greet','"triggered"','',0,3,NULL,'01a2ce5626a9d0cb868c3dc52714cad9','','01a2ce5626a90c58eba92b8735ab7f04',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2026-12-31 23:01:22.217497','2026-12-31 23:01:22.217497',NULL,14,'1262b43a1d3d4906b41d6309d5918312');
INSERT INTO "trax_queue_entry" VALUES(40,'upgrade.greet','"Viewers"','',0,3,NULL,'01a2ce5629385a75b20761656b6ddb66','','01a2ce562938480d09d079546be4d179',NULL,NULL,'QUEUED','0:0:upgrade.greet',0,1,0,'2026-12-31 23:01:22.872596','2026-12-31 23:01:22.872596',NULL,NULL,'1b569cbcc9fd4f55b50156b3713ee7e1');
INSERT INTO "trax_queue_entry" VALUES(41,'upgrade.greet','"Payroll"','',0,3,NULL,'01a2ce56293886b7a9b78c87f6704abf','','01a2ce562938c963dc1b3d22c5e2ba94',NULL,NULL,'QUEUED','0:0:upgrade.greet',0,1,0,'2026-12-31 23:01:22.872795','2026-12-31 23:01:22.872795',NULL,NULL,'1b569cbcc9fd4f55b50156b3713ee7e1');
INSERT INTO "trax_queue_entry" VALUES(42,'upgrade.greet','"half-undone-1"','',0,3,NULL,'01a2ce562996194ddc5e8bf461c53593','','01a2ce5629965894409a5f9fe749b115',NULL,NULL,'CANCELLED','1:0:upgrade.greet',0,1,0,'2026-12-31 23:01:22.965962','2026-12-31 23:01:22.965962','2026-12-31 23:01:23.603582',17,'849e91b6745741d58c1a089b4af5e4fd');
INSERT INTO "trax_queue_entry" VALUES(43,'upgrade.greet','"half-undone-2"','',0,3,NULL,'01a2ce562996af82803a2c2e33558f8a','','01a2ce562996a1a605cf1234ba3e6ddf',NULL,NULL,'CANCELLED','1:0:upgrade.greet',0,1,0,'2026-12-31 23:01:22.965962','2026-12-31 23:01:22.965962','2026-12-31 23:01:23.603582',18,'849e91b6745741d58c1a089b4af5e4fd');
INSERT INTO "trax_queue_entry" VALUES(44,'upgrade.greet','"half-undone-3"','',0,3,NULL,'01a2ce5629a02d0fb43fefc47156e774','','01a2ce5629a07f15e061160fff2ba66b',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2026-12-31 23:01:22.976086','2026-12-31 23:01:22.976086',NULL,19,'849e91b6745741d58c1a089b4af5e4fd');
INSERT INTO "trax_queue_entry" VALUES(45,'upgrade.greet','"half-undone-4"','',0,3,NULL,'01a2ce5629a0df958ae2d57e9e937ed6','','01a2ce5629a0036fa484f6c2a9a9b290',NULL,NULL,'QUEUED','1:0:upgrade.greet',0,1,0,'2026-12-31 23:01:22.976086','2026-12-31 23:01:22.976086',NULL,20,'849e91b6745741d58c1a089b4af5e4fd');
INSERT INTO "trax_queue_entry" VALUES(46,'upgrade.charge','{"customer": "afresh-1", "token": "**********"}','[[["token"], "token-of-afresh-1"]]',0,0,NULL,'01a2ce562b0269314f070c3dfc791171','','01a2ce56223547d9bdd0922a7048f67e',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2026-12-31 23:01:23.327188','2026-12-31 23:01:23.327188',NULL,NULL,'52911cc6f01345fc990332880115a084');
INSERT INTO "trax_queue_entry" VALUES(47,'upgrade.charge','{"customer": "afresh-2", "token": "**********"}','[[["token"], "token-of-afresh-2"]]',0,0,NULL,'01a2ce562b02175554bf75622bdf65af','','01a2ce56223735e9adbe4d315a03e537',NULL,NULL,'QUEUED','0:0:upgrade.charge',0,1,1,'2026-12-31 23:01:23.327188','2026-12-31 23:01:23.327188',NULL,NULL,'52911cc6f01345fc990332880115a084');
INSERT INTO "trax_queue_entry" VALUES(48,'upgrade.charge','{"customer": "canary-1", "token": "**********"}','[[["token"], "token-of-canary-1"]]',0,0,NULL,'01a2ce562c7e67611266d1f1b603e986','','01a2ce562241e3091dc8cfbddd08df50',NULL,14,'QUEUED','0:32:upgrade.charge',0,1,0,'2026-12-31 23:01:23.709311','2026-12-31 23:01:23.709311',NULL,NULL,'2c2964ae6dc041498a6f3b7a48f20029');
INSERT INTO "trax_queue_entry" VALUES(49,'upgrade.report','{"name": "one", "pages": 1, "request": "586c3087-8ba3-4b19-97bd-2352166647c7"}','',0,3,NULL,'file-1','b15423a5c6022c9de8b4a13be0b3e712','01a2ce562caf38015c29ddca868cf688',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2026-12-31 23:01:23.759826','2026-12-31 23:01:23.759826',NULL,NULL,NULL);
INSERT INTO "trax_queue_entry" VALUES(50,'upgrade.report','{"name": "two", "pages": 1, "request": "a98cc726-8441-461e-9ddb-8ba52a6fbf92"}','',0,3,NULL,'file-2','fee817f31f25128f68a1b92e3ffd2e71','01a2ce562caf848ec151285ac5598e21',NULL,NULL,'QUEUED','0:0:upgrade.report',0,0,0,'2026-12-31 23:01:23.759826','2026-12-31 23:01:23.759826',NULL,NULL,NULL);
CREATE TABLE "trax_quota_usage" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "window_start" datetime NOT NULL, "in_window" bigint unsigned NOT NULL CHECK ("in_window" >= 0), "total" bigint unsigned NOT NULL CHECK ("total" >= 0), "statuses" text NOT NULL CHECK ((JSON_VALID("statuses") OR "statuses" IS NULL)), "user_id" integer NOT NULL UNIQUE REFERENCES "auth_user" ("id") DEFERRABLE INITIALLY DEFERRED);
INSERT INTO "trax_quota_usage" VALUES(1,'2026-12-31 23:01:20.954020',29,29,'{"201": 25}',1);
CREATE TABLE "trax_run" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "train_name" varchar(200) NOT NULL, "parent_id" bigint NULL, "host_name" varchar(255) NOT NULL, "state" varchar(11) NOT NULL, "cancel_requested" bool NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "output" text NOT NULL, "failure_class" varchar(12) NOT NULL, "failure_exception" varchar(200) NOT NULL, "failure_junction" varchar(200) NOT NULL, "failure_reason" text NOT NULL, "stack_trace" text NOT NULL, "entry_id" bigint NOT NULL UNIQUE REFERENCES "trax_queue_entry" ("id") DEFERRABLE INITIALLY DEFERRED, "host_id" char(32) NULL, "manifest_id" bigint NULL REFERENCES "trax_manifest" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_run_end_time" CHECK ((("state" IN ('PENDING', 'IN_PROGRESS') AND "ended_at" IS NULL) OR (NOT ("state" IN ('PENDING', 'IN_PROGRESS')) AND NOT ("ended_at" IS NULL)))));
INSERT INTO "trax_run" VALUES(1,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.153165','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',1,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(2,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.157203','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',2,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(3,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.161184','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',3,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(4,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.164944','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',4,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(5,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.168666','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',5,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(6,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.172298','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',6,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(7,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.175814','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',7,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(8,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.178949','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',8,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(9,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.181966','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',9,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(10,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.184834','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',10,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(11,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.187680','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',11,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(12,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.190511','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',12,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(13,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.193331','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',13,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(14,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.196237','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',14,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(15,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.199411','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',15,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(16,'upgrade.charge_with_retries',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.202671','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 57, in charge_with_retries
    return charge(run, given)
           ^^^^^^^^^^^^^^^^^^
  File "trains.py", line 50, in __call__
    return self.definition.function(run, *input)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',16,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(17,'upgrade.fan_out',NULL,'node-1','COMPLETED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.204650','','UNCLASSIFIED','','','','',17,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(18,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.207682','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',18,'69733234c86b4a82b51778735baede4f',26);
INSERT INTO "trax_run" VALUES(19,'upgrade.charge',NULL,'node-1','FAILED',0,'2026-12-31 23:01:21.144751','2026-12-31 23:01:21.210549','','TRANSIENT','TransientError','pay','The gateway is down.','Traceback (most recent call last):
  File "trains.py", line 51, in charge
    raise TransientError("The gateway is down.")
trax.engine.failures.TransientError: The gateway is down.
',19,'69733234c86b4a82b51778735baede4f',27);
INSERT INTO "trax_run" VALUES(20,'upgrade.greet',17,'node-1','COMPLETED',0,'2026-12-31 23:01:21.226693','2026-12-31 23:01:21.228719','"Hello, child."','UNCLASSIFIED','','','','',20,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(21,'upgrade.charge',NULL,'node-1','CANCELLED',1,'2026-12-31 23:01:21.233087','2026-12-31 23:01:21.460960','','UNCLASSIFIED','','','','',23,'69733234c86b4a82b51778735baede4f',NULL);
INSERT INTO "trax_run" VALUES(22,'upgrade.charge_with_retries',NULL,'node-1','IN_PROGRESS',0,'2026-12-31 23:01:21.467548',NULL,'','UNCLASSIFIED','','','','',24,'69733234c86b4a82b51778735baede4f',NULL);
CREATE TABLE "trax_step" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "position" integer unsigned NOT NULL CHECK ("position" >= 0), "name" varchar(200) NOT NULL, "state" varchar(11) NOT NULL, "started_at" datetime NOT NULL, "ended_at" datetime NULL, "run_id" bigint NOT NULL REFERENCES "trax_run" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_step_position" UNIQUE ("run_id", "position"));
INSERT INTO "trax_step" VALUES(1,0,'choose','COMPLETED','2026-12-31 23:01:21.149231','2026-12-31 23:01:21.151549',1);
INSERT INTO "trax_step" VALUES(2,1,'pay','FAILED','2026-12-31 23:01:21.152331','2026-12-31 23:01:21.152423',1);
INSERT INTO "trax_step" VALUES(3,0,'choose','COMPLETED','2026-12-31 23:01:21.154104','2026-12-31 23:01:21.155943',2);
INSERT INTO "trax_step" VALUES(4,1,'pay','FAILED','2026-12-31 23:01:21.156708','2026-12-31 23:01:21.156781',2);
INSERT INTO "trax_step" VALUES(5,0,'choose','COMPLETED','2026-12-31 23:01:21.158043','2026-12-31 23:01:21.159921',3);
INSERT INTO "trax_step" VALUES(6,1,'pay','FAILED','2026-12-31 23:01:21.160679','2026-12-31 23:01:21.160751',3);
INSERT INTO "trax_step" VALUES(7,0,'choose','COMPLETED','2026-12-31 23:01:21.162009','2026-12-31 23:01:21.163778',4);
INSERT INTO "trax_step" VALUES(8,1,'pay','FAILED','2026-12-31 23:01:21.164491','2026-12-31 23:01:21.164557',4);
INSERT INTO "trax_step" VALUES(9,0,'choose','COMPLETED','2026-12-31 23:01:21.165723','2026-12-31 23:01:21.167503',5);
INSERT INTO "trax_step" VALUES(10,1,'pay','FAILED','2026-12-31 23:01:21.168170','2026-12-31 23:01:21.168239',5);
INSERT INTO "trax_step" VALUES(11,0,'choose','COMPLETED','2026-12-31 23:01:21.169399','2026-12-31 23:01:21.171121',6);
INSERT INTO "trax_step" VALUES(12,1,'pay','FAILED','2026-12-31 23:01:21.171808','2026-12-31 23:01:21.171873',6);
INSERT INTO "trax_step" VALUES(13,0,'choose','COMPLETED','2026-12-31 23:01:21.173091','2026-12-31 23:01:21.174820',7);
INSERT INTO "trax_step" VALUES(14,1,'pay','FAILED','2026-12-31 23:01:21.175404','2026-12-31 23:01:21.175486',7);
INSERT INTO "trax_step" VALUES(15,0,'choose','COMPLETED','2026-12-31 23:01:21.176507','2026-12-31 23:01:21.178017',8);
INSERT INTO "trax_step" VALUES(16,1,'pay','FAILED','2026-12-31 23:01:21.178572','2026-12-31 23:01:21.178620',8);
INSERT INTO "trax_step" VALUES(17,0,'choose','COMPLETED','2026-12-31 23:01:21.179580','2026-12-31 23:01:21.181100',9);
INSERT INTO "trax_step" VALUES(18,1,'pay','FAILED','2026-12-31 23:01:21.181641','2026-12-31 23:01:21.181685',9);
INSERT INTO "trax_step" VALUES(19,0,'choose','COMPLETED','2026-12-31 23:01:21.182559','2026-12-31 23:01:21.183968',10);
INSERT INTO "trax_step" VALUES(20,1,'pay','FAILED','2026-12-31 23:01:21.184528','2026-12-31 23:01:21.184571',10);
INSERT INTO "trax_step" VALUES(21,0,'choose','COMPLETED','2026-12-31 23:01:21.185420','2026-12-31 23:01:21.186822',11);
INSERT INTO "trax_step" VALUES(22,1,'pay','FAILED','2026-12-31 23:01:21.187315','2026-12-31 23:01:21.187356',11);
INSERT INTO "trax_step" VALUES(23,0,'choose','COMPLETED','2026-12-31 23:01:21.188262','2026-12-31 23:01:21.189681',12);
INSERT INTO "trax_step" VALUES(24,1,'pay','FAILED','2026-12-31 23:01:21.190171','2026-12-31 23:01:21.190214',12);
INSERT INTO "trax_step" VALUES(25,0,'choose','COMPLETED','2026-12-31 23:01:21.191047','2026-12-31 23:01:21.192539',13);
INSERT INTO "trax_step" VALUES(26,1,'pay','FAILED','2026-12-31 23:01:21.193032','2026-12-31 23:01:21.193073',13);
INSERT INTO "trax_step" VALUES(27,0,'choose','COMPLETED','2026-12-31 23:01:21.193930','2026-12-31 23:01:21.195374',14);
INSERT INTO "trax_step" VALUES(28,1,'pay','FAILED','2026-12-31 23:01:21.195908','2026-12-31 23:01:21.195948',14);
INSERT INTO "trax_step" VALUES(29,0,'choose','COMPLETED','2026-12-31 23:01:21.197088','2026-12-31 23:01:21.198579',15);
INSERT INTO "trax_step" VALUES(30,1,'pay','FAILED','2026-12-31 23:01:21.199086','2026-12-31 23:01:21.199131',15);
INSERT INTO "trax_step" VALUES(31,0,'choose','COMPLETED','2026-12-31 23:01:21.200060','2026-12-31 23:01:21.201504',16);
INSERT INTO "trax_step" VALUES(32,1,'pay','FAILED','2026-12-31 23:01:21.201999','2026-12-31 23:01:21.202042',16);
INSERT INTO "trax_step" VALUES(33,0,'choose','COMPLETED','2026-12-31 23:01:21.205343','2026-12-31 23:01:21.206808',18);
INSERT INTO "trax_step" VALUES(34,1,'pay','FAILED','2026-12-31 23:01:21.207318','2026-12-31 23:01:21.207365',18);
INSERT INTO "trax_step" VALUES(35,0,'choose','COMPLETED','2026-12-31 23:01:21.208269','2026-12-31 23:01:21.209727',19);
INSERT INTO "trax_step" VALUES(36,1,'pay','FAILED','2026-12-31 23:01:21.210225','2026-12-31 23:01:21.210268',19);
INSERT INTO "trax_step" VALUES(37,0,'choose','IN_PROGRESS','2026-12-31 23:01:21.470329',NULL,22);
CREATE TABLE "trax_train" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "name" varchar(200) NOT NULL UNIQUE, "input_schema" text NOT NULL, "is_paused" bool NOT NULL, "max_active_jobs" integer unsigned NULL CHECK ("max_active_jobs" >= 0));
INSERT INTO "trax_train" VALUES(1,'test.fails','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL);
INSERT INTO "trax_train" VALUES(2,'test.fails_until_fixed','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL);
INSERT INTO "trax_train" VALUES(3,'test.signs_all_in','{"$defs": {"Account": {"properties": {"customer_id": {"title": "Customer Id", "type": "integer"}, "password": {"default": "", "format": "password", "title": "Password", "type": "string", "writeOnly": true}, "is_trial": {"default": false, "title": "Is Trial", "type": "boolean"}, "tags": {"default": [], "items": {"type": "string"}, "title": "Tags", "type": "array"}, "address": {"anyOf": [{"$ref": "#/$defs/Address"}, {"type": "null"}], "default": null}, "renews_on": {"anyOf": [{"format": "date", "type": "string"}, {"type": "null"}], "default": null, "title": "Renews On"}}, "required": ["customer_id"], "title": "Account", "type": "object"}, "Address": {"properties": {"city": {"default": "", "title": "City", "type": "string"}, "postcode": {"default": "", "title": "Postcode", "type": "string"}}, "title": "Address", "type": "object"}}, "items": {"$ref": "#/$defs/Account"}, "type": "array"}',0,NULL);
INSERT INTO "trax_train" VALUES(4,'test.signs_in','{"$defs": {"Address": {"properties": {"city": {"default": "", "title": "City", "type": "string"}, "postcode": {"default": "", "title": "Postcode", "type": "string"}}, "title": "Address", "type": "object"}}, "properties": {"customer_id": {"title": "Customer Id", "type": "integer"}, "password": {"default": "", "format": "password", "title": "Password", "type": "string", "writeOnly": true}, "is_trial": {"default": false, "title": "Is Trial", "type": "boolean"}, "tags": {"default": [], "items": {"type": "string"}, "title": "Tags", "type": "array"}, "address": {"anyOf": [{"$ref": "#/$defs/Address"}, {"type": "null"}], "default": null}, "renews_on": {"anyOf": [{"format": "date", "type": "string"}, {"type": "null"}], "default": null, "title": "Renews On"}}, "required": ["customer_id"], "title": "Account", "type": "object"}',0,NULL);
INSERT INTO "trax_train" VALUES(5,'test.succeeds','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL);
INSERT INTO "trax_train" VALUES(6,'test.waits','{"properties": {"n": {"default": 0, "title": "N", "type": "integer"}, "folder": {"default": "", "title": "Folder", "type": "string"}, "padding": {"default": "", "title": "Padding", "type": "string"}}, "title": "Job", "type": "object"}',0,NULL);
INSERT INTO "trax_train" VALUES(7,'trax.prune','',0,NULL);
INSERT INTO "trax_train" VALUES(8,'upgrade.archive','',1,NULL);
INSERT INTO "trax_train" VALUES(9,'upgrade.charge','{"properties": {"customer": {"title": "Customer", "type": "string"}, "token": {"format": "password", "title": "Token", "type": "string", "writeOnly": true}}, "required": ["customer", "token"], "title": "Charge", "type": "object"}',0,NULL);
INSERT INTO "trax_train" VALUES(10,'upgrade.charge_with_retries','{"properties": {"customer": {"title": "Customer", "type": "string"}, "token": {"format": "password", "title": "Token", "type": "string", "writeOnly": true}}, "required": ["customer", "token"], "title": "Charge", "type": "object"}',0,NULL);
INSERT INTO "trax_train" VALUES(11,'upgrade.fan_out','',0,NULL);
INSERT INTO "trax_train" VALUES(12,'upgrade.greet','{"type": "string"}',0,NULL);
INSERT INTO "trax_train" VALUES(13,'upgrade.payroll','',0,NULL);
INSERT INTO "trax_train" VALUES(14,'upgrade.report','{"properties": {"name": {"title": "Name", "type": "string"}, "pages": {"default": 1, "title": "Pages", "type": "integer"}, "request": {"format": "uuid", "title": "Request", "type": "string"}}, "required": ["name"], "title": "Report", "type": "object"}',0,3);
INSERT INTO "trax_train" VALUES(15,'upgrade.tag','{"items": {"type": "integer"}, "type": "array", "uniqueItems": true}',0,NULL);
CREATE TABLE "trax_train_restriction" ("id" integer NOT NULL PRIMARY KEY AUTOINCREMENT, "group_id" integer NOT NULL REFERENCES "auth_group" ("id") DEFERRABLE INITIALLY DEFERRED, "train_id" bigint NOT NULL REFERENCES "trax_train" ("id") DEFERRABLE INITIALLY DEFERRED, CONSTRAINT "trax_restriction" UNIQUE ("train_id", "group_id"));
INSERT INTO "trax_train_restriction" VALUES(1,3,13);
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
CREATE INDEX "trax_bulk_operation_user_id_e417772d" ON "trax_bulk_operation" ("user_id");
CREATE INDEX "trax_bulk_operation_follows_id_cc9cd670" ON "trax_bulk_operation" ("follows_id");
CREATE INDEX "trax_operation_status" ON "trax_bulk_operation" ("status");
CREATE INDEX "trax_operation_started" ON "trax_bulk_operation" ("started_at");
CREATE INDEX "trax_manifest_group_id_926554b4" ON "trax_manifest" ("group_id");
CREATE INDEX "trax_manifest_due" ON "trax_manifest" ("next_run_at") WHERE ("is_enabled" AND "next_run_at" IS NOT NULL);
CREATE INDEX "trax_manifest_parent" ON "trax_manifest" ("depends_on_id") WHERE "depends_on_id" IS NOT NULL;
CREATE INDEX "trax_train_restriction_group_id_ed5c81e1" ON "trax_train_restriction" ("group_id");
CREATE UNIQUE INDEX "trax_entry_one_queued" ON "trax_queue_entry" ("manifest_id") WHERE ("manifest_id" IS NOT NULL AND "status" = 'QUEUED');
CREATE INDEX "trax_entry_lane" ON "trax_queue_entry" ("lane", "run_at", "id") WHERE "status" = 'QUEUED';
CREATE INDEX "trax_entry_withdrawn" ON "trax_queue_entry" ("id") WHERE "status" = 'CANCELLED';
CREATE INDEX "trax_entry_train" ON "trax_queue_entry" ("train_name", "id");
CREATE INDEX "trax_entry_job" ON "trax_queue_entry" ("job_key");
CREATE INDEX "trax_entry_manifest" ON "trax_queue_entry" ("manifest_id", "id") WHERE "manifest_id" IS NOT NULL;
CREATE INDEX "trax_entry_operation" ON "trax_queue_entry" ("operation_id", "manifest_id") WHERE "operation_id" IS NOT NULL;
CREATE UNIQUE INDEX "trax_run_one_active" ON "trax_run" ("manifest_id") WHERE ("ended_at" IS NULL AND "manifest_id" IS NOT NULL);
CREATE INDEX "trax_run_state" ON "trax_run" ("state", "id");
CREATE INDEX "trax_run_train" ON "trax_run" ("train_name", "id");
CREATE INDEX "trax_run_started" ON "trax_run" ("started_at");
CREATE INDEX "trax_run_ended" ON "trax_run" ("ended_at", "state") WHERE "ended_at" IS NOT NULL;
CREATE INDEX "trax_run_manifest" ON "trax_run" ("manifest_id", "id") WHERE "manifest_id" IS NOT NULL;
CREATE INDEX "trax_run_parent" ON "trax_run" ("parent_id", "id") WHERE "parent_id" IS NOT NULL;
CREATE INDEX "trax_letter_status" ON "trax_dead_letter" ("status", "id");
CREATE INDEX "trax_letter_created" ON "trax_dead_letter" ("created_at");
CREATE INDEX "trax_letter_cause" ON "trax_dead_letter" ("cause", "id", "train_name", "created_at") WHERE "status" = 'AWAITING_INTERVENTION';
CREATE INDEX "trax_letter_manifest" ON "trax_dead_letter" ("manifest_id", "status") WHERE "manifest_id" IS NOT NULL;
CREATE INDEX "trax_letter_entry" ON "trax_dead_letter" ("requeued_as_id") WHERE "requeued_as_id" IS NOT NULL;
CREATE INDEX "django_session_expire_date_a5c62663" ON "django_session" ("expire_date");
CREATE INDEX "trax_api_key_user_id_3ff27eff" ON "trax_api_key" ("user_id");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('django_migrations',33);
INSERT INTO "sqlite_sequence" VALUES('django_admin_log',0);
INSERT INTO "sqlite_sequence" VALUES('django_content_type',27);
INSERT INTO "sqlite_sequence" VALUES('auth_permission',60);
INSERT INTO "sqlite_sequence" VALUES('auth_group',3);
INSERT INTO "sqlite_sequence" VALUES('auth_user',3);
INSERT INTO "sqlite_sequence" VALUES('axes_accessattempt',0);
INSERT INTO "sqlite_sequence" VALUES('axes_accesslog',0);
INSERT INTO "sqlite_sequence" VALUES('trax_bulk_batch',32);
INSERT INTO "sqlite_sequence" VALUES('trax_bulk_failure',1);
INSERT INTO "sqlite_sequence" VALUES('trax_train_restriction',1);
INSERT INTO "sqlite_sequence" VALUES('trax_queue_entry',50);
INSERT INTO "sqlite_sequence" VALUES('trax_run',22);
INSERT INTO "sqlite_sequence" VALUES('trax_decision',37);
INSERT INTO "sqlite_sequence" VALUES('trax_step',37);
INSERT INTO "sqlite_sequence" VALUES('auth_group_permissions',29);
INSERT INTO "sqlite_sequence" VALUES('trax_train',15);
INSERT INTO "sqlite_sequence" VALUES('trax_manifest_group',3);
INSERT INTO "sqlite_sequence" VALUES('trax_manifest',29);
INSERT INTO "sqlite_sequence" VALUES('trax_audit_entry',74);
INSERT INTO "sqlite_sequence" VALUES('auth_user_groups',4);
INSERT INTO "sqlite_sequence" VALUES('auth_user_user_permissions',1);
INSERT INTO "sqlite_sequence" VALUES('trax_api_key',3);
INSERT INTO "sqlite_sequence" VALUES('trax_quota_usage',1);
INSERT INTO "sqlite_sequence" VALUES('trax_dead_letter',16);
COMMIT;
