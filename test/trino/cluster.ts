// A real Trino cluster on 127.0.0.1: a coordinator that also reads data, and one worker.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const headers = { "X-Trino-User": "tests" };
const MOST_TRIES = 1200;
const CATALOGS = ["memory", "tpch"];

/** TRINO_HOME is an unpacked Trino server, or a conda environment that holds one and its Java. */
function installation() {
  const home = resolve(process.env.TRINO_HOME ?? ".cache/trino");
  const server = [join(home, "opt/trino-server"), home].find((path) => existsSync(join(path, "plugin")));
  if (!server) throw new Error(`No Trino server in ${home}. Set TRINO_HOME, as docs/architecture.md shows.`);
  return { server, java: existsSync(join(home, "bin/java")) ? join(home, "bin/java") : "java" };
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function startNode(folder, name, port, coordinatorPort) {
  const { server, java } = installation();
  const cwd = join(folder, name);
  mkdirSync(join(cwd, "etc/catalog"), { recursive: true });
  mkdirSync(join(cwd, "plugin"));
  for (const catalog of CATALOGS) {
    symlinkSync(join(server, "plugin", catalog), join(cwd, "plugin", catalog));
    const room = catalog === "memory" ? "memory.max-data-per-node=800MB\n" : "";
    writeFileSync(join(cwd, `etc/catalog/${catalog}.properties`), `connector.name=${catalog}\n${room}`);
  }
  const settings = {
    coordinator: port === coordinatorPort,
    "http-server.http.port": port,
    "http-server.log.enabled": false,
    "discovery.uri": `http://127.0.0.1:${coordinatorPort}`,
    "node.environment": "test",
    "node.id": name,
    "node.bind-ip": "127.0.0.1",
    "node.internal-address": "127.0.0.1",
    "tracing.enabled": false,
    "plugin.dir": join(cwd, "plugin"),
    // Every node gets a share of a new table.
    "scale-writers": false,
    "query.max-history": 1000,
    // On busy cores a node can be late with a heartbeat. The coordinator would drop it, with its share of each table.
    ...(port === coordinatorPort && { "failure-detector.enabled": false, "discovery.max-age": "1h" }),
  };
  const lines = Object.entries(settings).map(([key, value]) => `${key}=${value}\n`);
  writeFileSync(join(cwd, "etc/config.properties"), lines.join(""));
  const log = join(cwd, "log");
  const output = openSync(log, "w");
  const options = [
    "-Xmx2G",
    "-XX:+UseG1GC",
    // The optimising compiler takes cores that a run this short needs for itself.
    "-XX:TieredStopAtLevel=1",
    "-XX:ReservedCodeCacheSize=256M",
    "-Dfile.encoding=UTF-8",
    "-Djdk.attach.allowAttachSelf=true",
    "-Dnode.environment=test",
    "-Dconfig=etc/config.properties",
  ];
  const child = spawn(java, [...options, "-cp", join(server, "lib/*"), "io.trino.server.TrinoServer"], {
    cwd,
    stdio: ["ignore", output, output],
  });
  return { child, log, ended: once(child, "exit") };
}

export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), "fairbound-trino-"));
  const [port, workerPort] = await freePorts(2);
  const nodes = [startNode(folder, "coordinator", port, port), startNode(folder, "worker", workerPort, port)];
  const kill = () => {
    for (const { child } of nodes) child.kill("SIGKILL");
  };
  process.once("exit", kill);

  /** A client of the tests' own, so that what the server saw is not read through the code under test. */
  async function sql(statement) {
    const rows = [];
    let response = await fetch(`http://127.0.0.1:${port}/v1/statement`, {
      method: "POST",
      body: statement,
      headers,
    });
    for (;;) {
      const { error, data = [], nextUri } = await response.json();
      if (error) throw new Error(error.message);
      rows.push(...data);
      if (!nextUri) return rows;
      response = await fetch(nextUri, { headers });
    }
  }

  /** The server's record of a user's queries, oldest first. */
  async function queriesOf(user) {
    const ids = await sql(`SELECT query_id FROM system.runtime.queries WHERE user = '${user}' ORDER BY 1`);
    const recordOf = async ([id]) =>
      (await fetch(`http://127.0.0.1:${port}/v1/query/${id}`, { headers })).json();
    return Promise.all(ids.map(recordOf));
  }

  async function stop() {
    kill();
    await Promise.allSettled(nodes.map(({ ended }) => ended));
    rmSync(folder, { recursive: true, force: true });
  }

  const active = "SELECT node_id FROM system.runtime.nodes WHERE state = 'active'";
  for (let tries = 0; (await sql(active).catch(() => [])).length < nodes.length; tries++) {
    if (tries === MOST_TRIES || nodes.some(({ child }) => child.exitCode !== null)) {
      const logs = nodes.map(({ log }) => readFileSync(log, "utf8").slice(-3000));
      await stop();
      throw new Error(`Trino did not start:\n${logs.join("\n\n")}`);
    }
    await sleep(500);
  }
  return {
    sql,
    queriesOf,
    stop,
    address: (path, user = "auditor") => `trino://${user}@127.0.0.1:${port}/${path}`,
  };
}
