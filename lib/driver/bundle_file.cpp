#include "driver/bundle_file.hpp"

#include "emit/json.hpp"
#include "runtime/format.hpp"

#include <fmt/core.h>

namespace plotc {

Bundle read_bundle(const FileSystem& files, const std::string& path) {
    constexpr std::size_t largest_bundle = 0xFFFFFFFFU; // its offsets have 32 bits
    try {
        if (MappedFile mapped = files.map(path); mapped.bytes.starts_with(format::magic)) {
            return load_bundle(mapped.bytes, std::move(mapped.owner));
        }
        std::optional<std::string> bytes =
            path == "-" ? files.read_standard_input(largest_bundle).bytes : files.read(path, largest_bundle).bytes;
        if (!bytes) {
            throw BundleError("this is too large to be a bundle");
        }
        return load_any_bundle(std::move(*bytes));
    } catch (const BundleError& error) {
        throw Failure(fmt::format("{}: {}", path, error.what()), "`plotc build` makes a bundle from the scripts");
    }
}

} // namespace plotc
