#include "base/json_text.h"

#include <json.h>

void json_append_string(GString *out, const char *text) {
    json_object *string = json_object_new_string(text);
    g_string_append(out, json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
}
