#include "support.hpp"

#include "plotc/player.hpp"
#include "report/transcript.hpp"
#include "system/memory.hpp"

namespace plotc::test {

Project project_of(const Files& files) {
    static const MemoryFileSystem nothing_else("/nowhere");
    Project project{&nothing_else, "/nowhere"};
    for (const auto& [name, bytes] : files) {
        const Language language = language_of(name).value_or(Language::Dialogue);
        project.files.add({"/nowhere/" + name, language});
        project.sources.add(decode_source(name, language, bytes));
    }
    return project;
}

Compilation compile_files(const Files& files) { return compile(project_of(files)); }

std::vector<std::string> findings_of(const Compilation& compilation) {
    std::vector<std::string> found;
    for (const Finding& finding : compilation.findings) {
        found.push_back(std::to_string(finding.location.line) + ":" +
                        std::string(info_of(finding.diagnostic.rule).name));
    }
    return found;
}

std::string transcript_of(const Bundle& bundle, std::uint64_t seed, std::size_t most_events) {
    Player player(bundle, seed);
    for (const Signature& function : bundle.functions) {
        player.provide(function.name, [&function](std::span<const Value>) { return zero_of(function.result); });
    }
    SplitMix64 chooser(~seed);
    std::string transcript;
    for (const Entry& entry : bundle.entries) {
        player.start(entry.link);
        for (std::size_t count = 0; count < most_events && !player.state().stack.empty(); ++count) {
            const Event event = player.next();
            transcript += event_as_json(bundle, event);
            if (const auto* menu = std::get_if<Menu>(&event); menu != nullptr && !menu->options.empty()) {
                player.choose(chooser.next() % menu->options.size());
            }
        }
    }
    return transcript;
}

int random_story_count([[maybe_unused]] int usual, [[maybe_unused]] int when_sanitized) {
    if (const char* wanted = std::getenv("PLOTC_RANDOM_STORIES")) {
        return std::stoi(wanted);
    }
#ifdef PLOTC_SANITIZED
    return when_sanitized;
#else
    return usual;
#endif
}

} // namespace plotc::test
