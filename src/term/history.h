/* The prompt's history. Lines are appended one at a time under a lock, so that two running copies
 * keep each other's. */
#pragma once

void history_open(void);
void history_remember(const char *line);
