#include "driver/outputs.hpp"

#include "draw/manuscript.hpp"
#include "emit/csharp_bindings.hpp"
#include "game/story_components.hpp"
#include "project/project.hpp"
#include "project/yarn_project.hpp"
#include "runtime/format.hpp"
#include "strings/catalog_file.hpp"
#include "strings/voice_sheet.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <numeric>

namespace plotc {
namespace {

/// What a file of this name is to a project, or nothing if an output may have the name.
std::string_view reserved_use_of(std::string_view path) {
    const std::string extension = file_extension(path);
    if (language_of(path)) {
        return "a script";
    }
    if (extension == ".asset" || extension == ".controller" || extension == ".meta" || extension == story_extension) {
        return "one of Unity's files";
    }
    return is_yarn_project_name(path) || is_definitions_name(path) || file_name(path) == config_name
               ? "a project's settings"
               : "";
}

void refuse_reserved_name(const OutputTarget& target, std::string_view noun, std::string_view example,
                          bool is_for_translators) {
    std::string_view use = target.path == "-" ? "standard input" : "";
    for (const std::string& name : {target.destination, target.path}) {
        const std::optional<CatalogFormat> format = catalog_format(name);
        const bool is_translation = format == CatalogFormat::Po || format == CatalogFormat::Xliff;
        if (use.empty()) {
            use = is_translation && !is_for_translators ? "a file of translations" : reserved_use_of(name);
        }
    }
    if (!use.empty()) {
        throw Failure(fmt::format("{} cannot be written to {}: that is the name of {}", noun,
                                  target.name == target.path ? "`" + target.path + "`" : target.name, use),
                      fmt::format("give it a name of its own, such as {}", example));
    }
}

/// Whether `text` starts as a JSON object does and has this key. It need not be whole, or laid out as plotc wrote it,
/// and a merge may have left its marks in it.
bool has_member(std::string_view text, std::string_view key, std::string_view value = "") {
    const std::string quoted = fmt::format("\"{}\"", key);
    const std::size_t start = trim_lines(text).starts_with('{') || text.starts_with("<<<<<<<") ? 0 : text.size();
    for (std::size_t at = text.find(quoted, start); at != std::string_view::npos; at = text.find(quoted, at + 1)) {
        const std::string_view rest = trim_lines(text.substr(at + quoted.size()));
        if (rest.starts_with(':') && trim_lines(rest.substr(1)).starts_with(value)) {
            return true;
        }
    }
    return false;
}

bool is_bundle(std::string_view text) {
    // The rest of the magic is line ends, which git may have converted.
    return text.starts_with(format::magic.substr(0, format::magic.find('\r'))) ||
           has_member(text, "format", "\"plotc-bundle\"") ||
           (has_member(text, "checksum") && has_member(text, "graphs"));
}

bool is_save(std::string_view text) { return has_member(text, "format", "\"plotc-save\""); }

bool is_baseline(std::string_view text) { return has_member(text, "warnings", "[") && has_member(text, "version"); }

bool is_depfile(std::string_view text) {
    const std::string_view start = text.substr(0, text.find('\n') + 3);
    return start.ends_with(": \\\n  ") || start.ends_with(": \\\r\n  ");
}

bool is_picture(std::string_view text) {
    const std::array<std::string_view, 4> starts{"digraph story {", "flowchart TD", "<svg ", "<!DOCTYPE html>"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); }) ||
           (text.starts_with("<?xml") && text.find("<svg") != std::string_view::npos);
}

bool is_timeline(std::string_view text) {
    return has_member(text, "script_length") || (text.starts_with('<') && is_picture(text));
}

bool is_manuscript(std::string_view text) {
    return text.substr(0, 200).find(manuscript_mark) != std::string_view::npos;
}

bool is_bindings(std::string_view text) { return text.substr(0, 200).find(bindings::mark) != std::string_view::npos; }

struct OutputFormat {
    std::string_view noun;
    std::string_view example;
    /// A file with one of these is taken for an earlier output unless it is a save, since it may be damaged anywhere.
    std::vector<std::string_view> own_extensions;
    bool is_json = false; ///< It may be written as JSON.
    bool (*recognises)(std::string_view text) = nullptr;
};

/// What a crash, a full disk or a build tool leaves in an output's place.
bool holds_nothing(std::string_view bytes, std::string_view fresh) {
    return fresh.starts_with(bytes) ||
           bytes.find_first_not_of(std::string_view(" \t\r\n{}[]\0", 9)) == std::string_view::npos;
}

/// Whether `bytes` is `fresh` with some of it overwritten.
bool is_damaged_copy(std::string_view bytes, std::string_view fresh) {
    return bytes.size() == fresh.size() && std::inner_product(bytes.begin(), bytes.end(), fresh.begin(), std::size_t{0},
                                                              std::plus<>(), std::equal_to<>()) > bytes.size() / 2;
}

/// The first key of a JSON object, with its quotes, or nothing if the text breaks off or goes wrong before it.
std::string_view first_key_of(std::string_view text) {
    const std::size_t open = text.find('"');
    const std::size_t close = open == std::string_view::npos ? open : text.find('"', open + 1);
    return close != std::string_view::npos && trim_lines(text.substr(close + 1)).starts_with(':')
               ? text.substr(open, close + 1 - open)
               : "";
}

bool is_of_another_kind(const FileSystem& files, const OutputTarget& target, const OutputFormat& format,
                        std::string_view fresh) {
    const std::string extension = file_extension(target.destination);
    if (std::ranges::count(format.own_extensions, extension) > 0) {
        // Players' saves often have these two endings too, and cannot be made again.
        return (extension == ".bin" || extension == ".bytes") &&
               is_save(files.read(target.path, max_file_bytes).bytes.value_or(""));
    }
    std::optional<std::string> bytes = files.read(target.path, std::max(max_file_bytes, fresh.size() * 2)).bytes;
    if (!bytes || holds_nothing(*bytes, fresh) || format.recognises(*bytes)) {
        return !bytes;
    }
    if (is_bundle(*bytes) || is_save(*bytes)) {
        return true;
    }
    if (is_damaged_copy(*bytes, fresh)) {
        return false;
    }
    const SourceFile file = decode_source(target.path, Language::Other, std::move(bytes));
    if (format.recognises(file.text)) {
        return false;
    }
    // Every program writes .json files. One is another's if it is whole, or if it is not but starts with a key of its
    // own.
    if (extension == ".json" && format.is_json) {
        const std::string_view key = first_key_of(file.text);
        return nlohmann::json::accept(file.text, true) || (!key.empty() && key != first_key_of(fresh));
    }
    return true;
}

OutputKind output_of(const OutputFormat& format, bool creates_folders) {
    return {[format](const OutputTarget& target) { refuse_reserved_name(target, format.noun, format.example, false); },
            [format](const FileSystem& files, const OutputTarget& target, std::string_view fresh) {
                if (is_of_another_kind(files, target, format, fresh)) {
                    throw Failure(
                        fmt::format("{} exists and is not {}, so it was left as it is", target.name, format.noun),
                        fmt::format("give another name, such as {}; or, if nobody needs that file, delete it",
                                    format.example));
                }
            },
            Durability::Rebuildable, creates_folders};
}

} // namespace

OutputKind bundle_output() {
    // Unity loads a file as raw data only if its name ends in .bytes.
    return output_of({"a bundle", "story.plotb", {".plotb", ".bytes", ".bin"}, true, is_bundle}, false);
}

OutputKind bindings_output() {
    // People write .cs files too, so only its mark makes one plotc's own.
    return output_of({"a file of bindings", "Story.cs", {}, false, is_bindings}, true);
}

OutputKind depfile_output() {
    return output_of({"a depfile", "story.d", {".d", ".dep", ".deps"}, false, is_depfile}, false);
}

OutputKind baseline_output() {
    return output_of({"a baseline", "plotc-baseline.json", {".baseline"}, true, is_baseline}, false);
}

OutputKind picture_output() {
    return output_of({"a picture", "story.html", {".html", ".svg", ".dot", ".mmd"}, false, is_picture}, true);
}

OutputKind timeline_output() { return output_of({"a timeline", "timeline.svg", {".svg"}, true, is_timeline}, true); }

OutputKind manuscript_output() {
    // People write .md and .html files too, so only its mark makes one plotc's own.
    return output_of({"a reading script", "script.html", {}, false, is_manuscript}, true);
}

OutputKind save_output() {
    const auto check_content = [](const FileSystem& files, const OutputTarget& target, std::string_view) {
        const std::optional<std::string> old = files.read(target.path, max_file_bytes).bytes;
        if (!old || !(old->empty() || is_save(decode_source(target.path, Language::Other, old).text))) {
            throw Failure(fmt::format("{} exists and is not a plotc save, so --save will not replace it", target.name),
                          "give another name, or delete that file");
        }
    };
    return {[](const OutputTarget& target) {
                if (target.path != "-") {
                    refuse_reserved_name(target, "a save", "slot.json", false);
                }
            },
            check_content, Durability::Precious, false, true};
}

OutputKind voice_sheet_output() {
    const auto check_content = [](const FileSystem& files, const OutputTarget& target, std::string_view) {
        if (!is_plain_voice_sheet(decode_catalog(target.path, files.read(target.path, max_file_bytes).bytes))) {
            throw Failure(
                fmt::format("{} has columns that `strings voice` did not write, so it was left as it is", target.name),
                "name another file or, if nobody's work is in this one, delete it");
        }
    };
    return {[](const OutputTarget& target) { refuse_reserved_name(target, "a recording sheet", "voice.csv", false); },
            check_content, Durability::Rebuildable, true};
}

void refuse_source_name(const FileSystem& files, const std::string& path, std::string_view noun,
                        std::string_view example) {
    const std::string real = files.real_path(files.absolute_path(path));
    refuse_reserved_name({path, real, fmt::format("{} (a link to {})", path, files.shown_path(real))}, noun, example,
                         true);
}

} // namespace plotc
