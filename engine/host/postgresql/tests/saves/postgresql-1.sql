-- The tables of version 1, with a record, a lease and a server's listing.
CREATE TABLE tandem_format (version integer NOT NULL);
INSERT INTO tandem_format VALUES (1);
CREATE TABLE tandem_records (world text COLLATE "C" NOT NULL, key bytea NOT NULL,
  value bytea NOT NULL, PRIMARY KEY (world, key)) WITH (fillfactor = 80);
INSERT INTO tandem_records VALUES
  ('isle', convert_to('player/Zoë', 'UTF8'), '\x00ff07'),
  ('@leases', 'isle', '{"fence":41,"format":1,"server":"5c1d-0"}'),
  ('@servers', '5c1d-0', '{"draining":false,"format":1,"full":false,"games":{"isle":{"cargo":{"Bag":7},
    "free_seats":13,"has_portals":true,"persistent":true,"players":3,"takes_guests":true,
    "title":"Isle"}},"heartbeat":1798500000000000,"load":0.1,"mailbox":"5c1d",
    "url":"http://127.0.0.1:8080"}');
