"""The least that an encrypting bot on nio can do: nio_echo.py URL USER DEVICE TOKEN ROOM"""

import asyncio
import sys

import nio


async def main(url, user, device, token, room):
    async def echo(room, event):
        if event.sender != user:
            content = {"msgtype": "m.notice", "body": event.body}
            await client.room_send(
                room.room_id, "m.room.message", content, ignore_unverified_devices=True
            )

    client = nio.AsyncClient(url, store_path=".")
    client.restore_login(user, device, token)
    client.add_event_callback(echo, nio.RoomMessageText)
    await client.keys_upload()
    await client.join(room)
    print("joined", flush=True)
    await client.sync_forever(30_000)


asyncio.run(main(*sys.argv[1:]))
