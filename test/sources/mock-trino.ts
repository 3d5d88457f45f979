// A server on 127.0.0.1 that answers with scripted pages, in the shape of Trino's "client REST API" document.
import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** `answer` gets each request, and returns a page, or nothing if it has used `response` itself. */
export async function mockTrino(answer, tls = null) {
  const requests = [];
  const handle = async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    const page = method === "DELETE" ? {} : answer(request, response);
    if (page) response.end(JSON.stringify({ id: "query", ...page }));
  };
  const server = (tls ? createSecureServer(tls, handle) : createServer(handle)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { requests, host, origin: `${tls ? "https" : "http"}://${host}` };
}

/** A key, and a certificate for 127.0.0.1 that it signs itself (RFC 5280, in DER). Node can only read them. */
export function selfSigned() {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const hex = (digits) => Buffer.from(digits, "hex");
  const der = (tag, ...parts) => {
    const body = Buffer.concat(parts);
    const size = body.length;
    const length = size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255];
    return Buffer.concat([Buffer.from([tag, ...length]), body]);
  };
  const sequence = (...parts) => der(0x30, ...parts);
  const [version3, serial] = [der(0xa0, hex("020102")), hex("020101")];
  const ecdsaWithSha256 = sequence(hex("06082a8648ce3d040302"));
  const commonName = sequence(der(0x31, sequence(hex("0603550403"), der(0x0c, Buffer.from("mock")))));
  const validity = sequence(
    der(0x17, Buffer.from("200101000000Z")),
    der(0x18, Buffer.from("99991231235959Z")),
  );
  const altName = sequence(hex("0603551d11"), der(0x04, sequence(der(0x87, Buffer.from([127, 0, 0, 1])))));
  const key = publicKey.export({ type: "spki", format: "der" });
  const signed = sequence(
    version3,
    serial,
    ecdsaWithSha256,
    commonName,
    validity,
    commonName,
    key,
    der(0xa3, sequence(altName)),
  );
  const signature = der(0x03, hex("00"), sign("sha256", signed, privateKey));
  return {
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
    cert: new X509Certificate(sequence(signed, ecdsaWithSha256, signature)).toString(),
  };
}
