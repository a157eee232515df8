#include "targets.hpp"

#include "../unit/support.hpp"
#include "base/parallel.hpp"
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "project/fix.hpp"
#include "report/ci_formats.hpp"
#include "report/formats.hpp"
#include "runtime/format.hpp"
#include "runtime/utf8.hpp"
#include "syntax/edits.hpp"

#include <cstring>

namespace plotc::fuzz {
namespace {

void promise(bool holds, const char* what) {
    if (!holds) {
        throw std::logic_error(what);
    }
}

void check_reports(const std::vector<Finding>& findings) {
    for (const std::string& text :
         {format_pretty(findings, {}), format_short(findings), format_json(findings), format_github(findings)}) {
        promise(first_invalid_utf8(text) == std::string::npos, "a report is not UTF-8");
        promise(std::ranges::none_of(text, [](char c) { return c >= 0 && c < ' ' && c != '\n' && c != '\t'; }),
                "a report has a raw control character");
    }
}

std::string formatted(const Compilation& compilation) {
    return formatted_text(format_lines(compilation.project.sources[FileId{0}], compilation.asts.front()));
}

void check_valid_story(const std::string& name, const Compilation& compilation) {
    const Bundle& bundle = compilation.story.bundle;
    const std::string json = write_json(bundle);
    promise(write_json(load_bundle(write_binary(bundle))) == json, "the binary bundle differs");
    promise(write_json(read_json(json)) == json, "the JSON bundle differs");
    test::transcript_of(bundle, 1, 20);

    const std::string once = formatted(compilation);
    const Compilation again = test::compile_files({{name, "\xEF\xBB\xBF" + once}});
    promise(!again.has_errors() && write_json(again.story.bundle) == json, "fmt changed the bundle");
    promise(formatted(again) == once, "fmt did not settle");
}

void check_fixes(const Compilation& compilation) {
    Project project = compilation.project;
    for (FixedFile& fixed : find_fixes(project)) {
        project.sources[fixed.file].text = std::move(fixed.text);
        promise(find_fixes(project).empty(), "--fix did not settle");
    }
}

} // namespace

void try_script(std::string_view bytes) {
    set_thread_count(1);
    for (const std::string name : {"a.dlg", "a.plot"}) {
        const Compilation compilation = test::compile_files({{name, std::string(bytes)}});
        check_reports(compilation.findings);
        if (!compilation.has_errors()) {
            check_valid_story(name, compilation);
        }
        if (std::ranges::any_of(compilation.findings,
                                [](const Finding& finding) { return !finding.diagnostic.fix.empty(); })) {
            check_fixes(compilation);
        }
    }
    set_thread_count(0);
}

void try_bundle(std::string_view bytes) {
    std::string sealed(bytes);
    if (sealed.size() >= format::header_size && sealed.starts_with(format::magic)) {
        const auto put = [&](std::size_t offset, std::uint32_t word) {
            std::memcpy(sealed.data() + offset, &word, sizeof word);
        };
        const std::string_view view = sealed;
        put(format::size_offset, static_cast<std::uint32_t>(sealed.size()));
        put(format::checksum_offset,
            format::crc32(view.substr(format::size_offset), format::crc32(view.substr(0, format::checksum_offset))));
    }
    Bundle bundle;
    try {
        bundle = load_any_bundle(std::move(sealed));
    } catch (const BundleError&) {
        return;
    }
    promise(first_invalid_utf8(write_json(bundle)) == std::string::npos, "the dump is not UTF-8");
    std::erase_if(bundle.entries,
                  [&](const Entry& entry) { return bundle.unset_param(entry.link.instance).has_value(); });
    bundle.entries.resize(std::min<std::size_t>(bundle.entries.size(), 2));
    try {
        test::transcript_of(bundle, 1, 20);
    } catch (const std::invalid_argument&) {
        // Its names are garbled, so the player cannot find a function by name.
    }
}

} // namespace plotc::fuzz
