#include "targets.hpp"

#include "../unit/support.hpp"
#include "cards/story.hpp"
#include "draw/picture.hpp"
#include "edit/fix.hpp"
#include "edit/layout.hpp"
#include "edit/tagging.hpp"
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "report/ci_formats.hpp"
#include "report/formats.hpp"
#include "runtime/format.hpp"
#include "runtime/utf8.hpp"
#include "system/parallel.hpp"
#include "yarn/draft.hpp"

#include <cstring>
#include <nlohmann/json.hpp>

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
    const Sources& sources = compilation.project.sources;
    return edited_text(sources, {FileId{0}, format_script(sources[FileId{0}], compilation.asts.front())});
}

/// Gives it as JSON.
std::string check_bundle(const Bundle& bundle) {
    std::string json = write_json(bundle);
    promise(write_json(load_bundle(write_binary(bundle))) == json, "the binary bundle differs");
    promise(write_json(read_json(json)) == json, "the JSON bundle differs");
    promise(first_invalid_utf8(test::transcript_of(bundle, 1, 20)) == std::string::npos, "a transcript is not UTF-8");
    return json;
}

void check_valid_story(const std::string& name, const Compilation& compilation) {
    const std::string json = check_bundle(compilation.story.bundle);
    const std::string once = formatted(compilation);
    const Compilation again = test::compile_files({{name, "\xEF\xBB\xBF" + once}});
    promise(!again.has_errors() && write_json(again.story.bundle) == json, "fmt changed the bundle");
    promise(formatted(again) == once, "fmt did not settle");
}

void check_fixes(const Compilation& compilation) {
    if (std::ranges::all_of(compilation.findings,
                            [](const Finding& finding) { return finding.diagnostic.fix.empty(); })) {
        return;
    }
    const std::vector<FileEdits> changes = prove_edits(compilation, find_fixes(compilation), Promise::StillCompiles);
    promise(changes.empty() || find_fixes(compile(with_edits(compilation.project, changes))).empty(),
            "--fix did not settle");
}

/// A broken file still draws.
void check_cards(const Compilation& compilation) {
    const Table<NodeId, bool> all(compilation.story.nodes.size(), true);
    promise(nlohmann::json::accept(cards::story_json(compilation, {"", {}, {}, nullptr, &all})),
            "the cards are no JSON");
}

/// `fmt` also takes a script whose only mistakes are those of names and types, and the guard must let that through.
void check_layout_of_faulty_story(const Compilation& compilation) {
    if (parse_only(compilation.project).findings.empty()) {
        prove_edits(compilation, format_script(compilation.project.sources[FileId{0}], compilation.asts.front()),
                    Promise::SameStory);
    }
}

} // namespace

bool try_script(std::string_view bytes) {
    set_thread_count(1);
    bool is_accepted = false;
    for (const std::string name : {"a.dlg", "a.plot"}) {
        const Compilation compilation = test::compile_files({{name, std::string(bytes)}});
        check_reports(compilation.findings);
        check_cards(compilation);
        if (!compilation.has_errors()) {
            is_accepted = true;
            check_valid_story(name, compilation);
        } else {
            check_layout_of_faulty_story(compilation);
        }
        check_fixes(compilation);
    }
    set_thread_count(0);
    return is_accepted;
}

bool try_yarn(std::string_view bytes) {
    set_thread_count(1);
    const Compilation compilation = test::compile_files({{"a.yarn", std::string(bytes)}});
    check_reports(compilation.findings);
    check_fixes(compilation);
    check_cards(compilation);
    const StoryMap map(compilation.story, compilation.project.sources, compilation.findings);
    for (const NodeCluster& cluster : make_clusters(map, Table<NodeId, bool>(compilation.story.nodes.size(), true))) {
        picture_as_dot(draw_nodes(map, cluster.nodes, Level::Lines));
    }
    if (!compilation.has_errors()) {
        check_bundle(compilation.story.bundle);
        prove_edits(compilation, tag_scripts(compilation).edits, Promise::SameStory);
        const yarn::Draft draft =
            yarn::draft_commands(compilation.project.sources, compilation.yarn_scripts, compilation.story, {}, {});
        promise(draft.commands == 0 ||
                    !test::compile_files({{"a.yarn", std::string(bytes)}, {"b.dlg", draft.text}}).has_errors(),
                "the drafted commands do not fit their uses");
    }
    set_thread_count(0);
    return !compilation.has_errors();
}

bool try_bundle(std::string_view bytes) {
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
        return false;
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
    return true;
}

} // namespace plotc::fuzz
