// A matrix-js-sdk client that exchanges keys only with cross-signed devices.
// Usage: node player.js URL USER DEVICE, with the access token in TOKEN.
// It reads {room, body, onlyVerified} lines to send, and prints {room, body} for each message it gets.
import { createInterface } from "node:readline";

// Node 20 lacks this.
Promise.withResolvers ??= () => {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};

// The library logs through the console, and standard output is for reports.
for (const level of ["log", "info", "debug", "trace"]) console[level] = () => {};
const report = (value) => process.stdout.write(`${JSON.stringify(value)}\n`);

const sdk = await import("matrix-js-sdk");
const { AllDevicesIsolationMode, OnlySignedDevicesIsolationMode } = await import(
  "matrix-js-sdk/lib/crypto-api/index.js"
);

const [baseUrl, userId, deviceId] = process.argv.slice(2);
const client = sdk.createClient({ baseUrl, userId, deviceId, accessToken: process.env.TOKEN });
await client.initRustCrypto({ useIndexedDB: false });
const crypto = client.getCrypto();
crypto.setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
await crypto.bootstrapCrossSigning({ authUploadDeviceSigningKeys: (upload) => upload(null) });

client.on(sdk.RoomEvent.MyMembership, (room, membership) => {
  if (membership === "invite") client.joinRoom(room.roomId);
});
client.on(sdk.MatrixEventEvent.Decrypted, (event) => {
  if (event.getSender() === userId) return;
  report({ room: event.getRoomId(), body: event.decryptionFailureReason ?? event.getContent().body });
});

const synced = new Promise((resolve) => client.once(sdk.ClientEvent.Sync, resolve));
await client.startClient();
await synced;
report({ body: "ready" });

for await (const line of createInterface({ input: process.stdin })) {
  const { room, body, onlyVerified } = JSON.parse(line);
  if (onlyVerified) {
    // The library heeds this setting only outside its strict mode.
    crypto.setDeviceIsolationMode(new AllDevicesIsolationMode(false));
    crypto.globalBlacklistUnverifiedDevices = true;
  }
  await client.sendTextMessage(room, body);
}
process.exit(0);
