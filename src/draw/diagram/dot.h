/* The state diagram for Graphviz. */
#pragma once

#include "document/report.h"

bool diagram_as_dot(Report *report, GError **error);
