#include "lsp/rule_pages.hpp"

#include "base/line_index.hpp"

#include <cstdlib>
#include <fmt/core.h>

namespace plotc::lsp {

std::string rule_page(Rule rule) {
    const RuleInfo& info = info_of(rule);
    std::string page =
        fmt::format("# {} ({})\n\n{}.\n\n{}\n", info.name, name_of(info.severity), info.summary, info.explanation);
    for (const auto& [title, script] : {std::pair("Reported", info.bad), std::pair("Mended", info.good)}) {
        page += script.empty() ? "" : fmt::format("\n{}:\n\n", title);
        std::ranges::for_each(split_lines(script), [&](std::string_view line) { page.append("    ").append(line); });
    }
    if (info.severity == Severity::Warning) {
        page += fmt::format("\nTo silence it on one line, add the comment `// plotc: allow {}`.\n", info.name);
    }
    return page;
}

std::string rule_pages_folder(std::string_view version) {
    for (const auto& [variable, below] :
         {std::pair("XDG_CACHE_HOME", "."), std::pair("LOCALAPPDATA", "."), std::pair("HOME", ".cache")}) {
        const char* value = std::getenv(variable); // NOLINT(concurrency-mt-unsafe): nothing sets any
        if (value != nullptr && !path_root(portable_path(value)).empty()) {
            return join_path(portable_path(value), fmt::format("{}/plotc/rules-{}", below, version));
        }
    }
    return "";
}

void write_rule_page(FileWriter& writer, const std::string& folder, Rule rule) {
    const OutputKind kind{[](const OutputTarget&) {}, [](const FileSystem&, const OutputTarget&, std::string_view) {},
                          Durability::Rebuildable, true};
    writer.add_output(child_path(folder, fmt::format("{}.md", info_of(rule).name)), rule_page(rule), kind);
    writer.commit();
}

} // namespace plotc::lsp
