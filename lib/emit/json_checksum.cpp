#include "emit/json_checksum.hpp"

#include "runtime/format.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view checksum_key = "\"checksum\"";

std::string ending_for(std::string_view body) {
    std::uint32_t checksum = 0;
    for (body = without_bom(body); !body.empty();) {
        const std::string_view run = body.substr(0, body.find('\r'));
        checksum = format::crc32(run, checksum);
        body.remove_prefix(std::min(body.size(), run.size() + 1));
    }
    return fmt::format("{}: \"{:08x}\"\n}}\n", checksum_key, checksum);
}

} // namespace

void seal_json(std::string& json) { json += ending_for(json); }

bool is_sealed_json(std::string_view json) {
    const std::size_t key = json.rfind(checksum_key);
    if (key == std::string_view::npos) {
        return false;
    }
    std::string ending(json.substr(key));
    std::erase(ending, '\r');
    return ending == ending_for(json.substr(0, key));
}

std::string_view without_bom(std::string_view text) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    return text.starts_with(bom) ? text.substr(bom.size()) : text;
}

} // namespace plotc
