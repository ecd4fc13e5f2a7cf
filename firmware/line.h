/* Numbered, checksummed lines to the Pi, as docs/protocol.md lays them out. */
#pragma once

void line_start(void);
void line_send(const char *subject, const char *value);
