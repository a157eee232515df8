// The last member of a JSON bundle is a CRC-32 of all before it. A BOM and carriage returns are left out of the sum,
// because version control adds and removes them; anything else that differs is damage.
#pragma once

#include <string>
#include <string_view>

namespace plotc {

/// Adds the checksum and the closing brace to `json`, which stops just where its last member is to begin.
void seal_json(std::string& json);

/// Whether `json` ends just as seal_json() would have ended it.
bool is_sealed_json(std::string_view json);

std::string_view without_bom(std::string_view text);

} // namespace plotc
