# Patroni on the first of three machines, each of which also runs etcd. On the others, change `name` and the
# `listen` and `connect_address` lines. Choose the three passwords, and let only the postgres user read this file.

scope: boomtable
name: db1

etcd3:
  hosts: 10.0.0.1:2379,10.0.0.2:2379,10.0.0.3:2379

restapi:
  listen: 10.0.0.1:8008
  connect_address: 10.0.0.1:8008
  authentication: {username: patroni, password: API_PASSWORD}

postgresql:
  listen: 10.0.0.1:5432
  connect_address: 10.0.0.1:5432
  bin_dir: /usr/lib/postgresql/15/bin
  data_dir: /var/lib/postgresql/boomtable
  pgpass: /var/lib/postgresql/boomtable.pgpass
  parameters:
    unix_socket_directories: /var/run/postgresql
  authentication:
    superuser: {username: postgres, password: SUPERUSER_PASSWORD}
    replication: {username: replicator, password: REPLICATION_PASSWORD}
  pg_hba:
    - host all all 10.0.0.0/24 scram-sha-256
    - host replication replicator 10.0.0.0/24 scram-sha-256
  # Otherwise a new standby waits for minutes, for the leader's next checkpoint.
  basebackup: {checkpoint: fast}

# If the postgres user may open this, a leader whose Patroni hangs is reset before another is chosen.
watchdog:
  device: /dev/watchdog

# Read once, when the cluster is made. Afterwards, use `patronictl edit-config`.
bootstrap:
  initdb: [{encoding: UTF8}, data-checksums]
  dcs:
    # A commit waits for one standby, and only that one may take over. So no acknowledged move is lost.
    synchronous_mode: true
    # With no standby left, refuse moves rather than keep them on one machine.
    synchronous_mode_strict: true
    # A dead leader is replaced after `ttl` seconds. This is the least that Patroni allows.
    ttl: 20
    loop_wait: 1
    retry_timeout: 9
    # Play goes on while etcd is down, as long as all three machines can reach each other.
    failsafe_mode: true
    postgresql:
      # An old leader comes back as a standby, without the commits that it never got acknowledged.
      use_pg_rewind: true
      parameters:
        max_connections: 200
