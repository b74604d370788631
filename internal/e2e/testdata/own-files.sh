# shellcheck shell=bash
# Makes the user's own files, which the examples in --help take for granted.
toolmerge run --format json >run.json
mkdir homework
cp run.json homework/first.json
toolmerge run --policy reject --format json >homework/second.json
echo '{"mcpServers": {"notes": {"command": "/bin/sh", "args": ["notes.sh"]}}}' >.mcp.json
cat >notes.sh <<'END'
read -r _
echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"notes","version":"1"}}}'
read -r _
read -r _
echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"save_note"}]}}'
END
