// Each line of the samples is cut short at each letter, and completion must offer what the sample really goes on with.
#include "base/unicode.hpp"
#include "checked_project.hpp"

#include <catch2/catch.hpp>

namespace plotc::test::completion_samples {
namespace {

Files scripts_of_sample(const std::string& name) {
    Files files;
    const std::filesystem::path root = std::filesystem::path(PLOTC_SOURCE_DIR) / "samples" / name;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        const std::u8string spelt = entry.path().lexically_relative(root).generic_u8string();
        const std::string path(spelt.begin(), spelt.end());
        if (entry.is_regular_file() && !path.ends_with(".toml") && !path.starts_with("loc/")) {
            files.emplace_back(path, bytes_in(entry.path()));
        }
    }
    return files;
}

/// Whether the item writes what `truth` starts with, as far as both go on with a name.
bool agrees(const ide::CompletionItem& item, std::string_view truth, std::size_t typed) {
    const std::string text = item.plain();
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, truth).in1 - text.begin());
    const auto is_between_words = [same](std::string_view whole) {
        return !is_name_part(first_point(whole.substr(same)).value) ||
               !is_name_part(last_point(whole.substr(0, same)).value);
    };
    return same > typed && is_between_words(text) && is_between_words(truth);
}

class SampleTypist {
  public:
    explicit SampleTypist(const std::string& name)
        : files_(scripts_of_sample(name)), project_(files_), compilation_(project_.compilation) {}

    /// Gives how many answers were held to the sample.
    std::size_t type_each_name() const {
        std::size_t count = 0;
        for (const Reference& name : names()) {
            count += type_name(name);
        }
        return count;
    }

    /// The same for a writer who pauses before a name's last letter, so that the half-typed line is compiled.
    std::size_t pause_in_names(std::size_t stride) const {
        const std::vector<Reference> all = names();
        std::size_t count = 0;
        for (std::size_t i = 0; i < all.size(); i += stride) {
            const Span name = all[i].span;
            const SourceFile& file = compilation_.project.sources[name.file];
            const std::uint32_t cursor = name.end - last_point(file.view(name.slice())).size;
            const auto speaks = [&](const Reference& other) { return other.symbol() == all[i].symbol(); };
            // A speaker who has few lines may be known only by this one.
            if (cursor == name.begin || (all[i].is == Symbol::Is::Speaker && std::ranges::count_if(all, speaks) < 3)) {
                continue;
            }
            Files files = files_;
            std::string& text = std::ranges::find(files, file.path, &Files::value_type::first)->second;
            text = file.text.substr(0, cursor) + file.text.substr(file.line_at(cursor).end);
            const ide::Completions found =
                ide::complete(CheckedProject(files).compilation, {name.file, "", text}, cursor);
            if (!has_truth(found, file)) {
                FAIL_CHECK(file.path << ": compiled, and not completed: "
                                     << file.view({file.line_at(cursor).begin, cursor}));
            }
            ++count;
        }
        return count;
    }

    /// Once a line's speaker and braces are behind the cursor, there is never a list.
    std::size_t type_each_sentence() const {
        std::size_t count = 0;
        for (const StepId id : compilation_.story.bundle.steps.ids()) {
            const Step& step = compilation_.story.bundle.steps[id];
            const StepSource& source = compilation_.story.steps[id];
            if (step.action != Action::Line && step.action != Action::Option) {
                continue;
            }
            const std::string_view words =
                compilation_.project.sources[source.span.file].view(source.span.slice()).substr(source.words);
            // Narration may begin as a speaker's name does, up to its first space.
            const std::size_t first =
                source.words > 0 || step.action == Action::Option ? 0 : std::min(words.find(' '), words.size()) + 8;
            for (std::size_t at = first; at <= std::min(words.find('{'), words.size()); at += 3, ++count) {
                const Asking asking =
                    ask(source.span.file, source.span.begin + source.words + static_cast<std::uint32_t>(at));
                const bool starts_option = source.words == 0 && step.action == Action::Option && at <= 3;
                if (!asking.completions.items.empty() && !starts_option) {
                    FAIL_CHECK("a list opens after: " << asking.line);
                }
            }
        }
        return count;
    }

  private:
    struct Asking {
        ide::Completions completions;
        std::string line;
    };

    /// Each use of a name, those of actors that commands create included.
    std::vector<Reference> names() const {
        std::vector<Reference> all = compilation_.story.references;
        append(all, std::vector(compilation_.suite.references));
        std::erase_if(all, [](const Reference& name) { return name.role == NameRole::Declares; });
        for (const Use& use : compilation_.story.uses) {
            if (use.kind == Kind::Actor && use.effect != ActorEffect::Creates &&
                std::holds_alternative<std::string>(use.constant)) {
                all.push_back({Symbol::Is::Actor, NameRole::Reads, 0, use.span});
            }
        }
        return all;
    }

    static bool has_truth(const ide::Completions& found, const SourceFile& file) {
        const std::string_view truth = file.view({found.replaced.begin, file.line_at(found.replaced.end).end});
        return std::ranges::any_of(
            found.items, [&](const ide::CompletionItem& item) { return agrees(item, truth, found.replaced.size()); });
    }

    Asking ask(FileId id, std::uint32_t cursor) const {
        const SourceFile& file = compilation_.project.sources[id];
        const Slice line = file.line_at(cursor);
        const std::string text = file.text.substr(0, cursor) + file.text.substr(line.end);
        return {ide::complete(compilation_, {id, "", text}, cursor), std::string(file.view({line.begin, cursor}))};
    }

    std::size_t type_name(const Reference& name) const {
        const SourceFile& file = compilation_.project.sources[name.span.file];
        std::size_t count = 0;
        for (std::uint32_t cursor = name.span.begin; cursor < name.span.end; ++cursor) {
            if (is_continuation_byte(file.text[cursor])) {
                continue;
            }
            const auto [found, line] = ask(name.span.file, cursor);
            // Before its first letter a list may be held back or cut down.
            const bool may_lack = cursor == name.span.begin || line.ends_with(' ');
            if (!has_truth(found, file) && !(may_lack && (found.items.empty() || name.is == Symbol::Is::Enum ||
                                                          name.is == Symbol::Is::Instance))) {
                FAIL_CHECK(file.path << ": `" << file.view(name.span.slice()) << "` is not offered after: " << line);
            }
            ++count;
        }
        return count;
    }

    Files files_;
    CheckedProject project_;
    const Compilation& compilation_;
};

TEST_CASE("what the samples have is offered while it is typed, and nothing is offered in their sentences") {
    for (const char* name : {"lighthouse", "quest", "two-tongues", "yarn", "unity", "game", "web-game"}) {
        INFO(name);
        const SampleTypist typist(name);
        CHECK(typist.type_each_name() > 20);
        CHECK(typist.type_each_sentence() > 20);
        CHECK(typist.pause_in_names(static_cast<std::size_t>(std::max(1, 100 / random_story_count(50, 10)))) > 0);
    }
}

} // namespace
} // namespace plotc::test::completion_samples
