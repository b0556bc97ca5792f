"""The Python SDK's client on the server that the arguments start. .ci/clients runs it."""

import asyncio
import sys

from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

questions = []


async def decline(_context, params):
    questions.append(params.message)
    return ElicitResult(action="decline")


async def main():
    server = StdioServerParameters(command=sys.argv[1], args=sys.argv[2:])
    async with Client(server, elicitation_callback=decline) as client:
        tools = (await client.list_tools()).tools
        for tool in tools:
            Draft202012Validator.check_schema(tool.input_schema)
            Draft202012Validator.check_schema(tool.output_schema)

        found = await client.call_tool("mail_messages_search", {"subject": "zurich"})
        [message] = found.structured_content["messages"]
        assert message["subject"] == "Café Zürich on Thursday?", message
        preview = await client.call_tool("mail_delete", {"id": message["id"]})
        assert preview.structured_content["confirm_required"], preview
        send = await client.call_tool("mail_send", {"to": ["ada@example.com"], "subject": "Hello", "body": "Hello"})
        assert send.is_error and '"declined"' in send.content[0].text, send
        assert "ada@example.com" in questions[0], questions
        print(f"The Python client agrees on {client.protocol_version}, lists {len(tools)} tools and calls them.")


asyncio.run(main())
