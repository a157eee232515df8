#include "search_options.hpp"

#include "base/spelling.hpp"
#include "output.hpp"
#include "project/assets.hpp"
#include "report/formats.hpp"
#include "report/witness_text.hpp"
#include "runtime/read_float.hpp"

#include <fmt/core.h>

namespace plotc::cli {

std::vector<Option> SearchOptions::describe(std::vector<Option> own) {
    own.insert(own.begin(), {{"--max-states", &max_states, "N", "Give up after this many states; 20000000 by default"},
                             {"--timeout", &timeout, "SECONDS", "Give up after this long; 60 by default"}});
    return own;
}

verify::Settings SearchOptions::settings() const {
    verify::Settings settings;
    if (max_states) {
        settings.max_states = parse_count("--max-states", *max_states, 1);
    }
    if (timeout) {
        const char* end = timeout->data() + timeout->size();
        double seconds = 0;
        if (read_float(*timeout, seconds).ptr != end || !(seconds > 0)) {
            throw Failure(fmt::format("--timeout cannot be `{}`", *timeout), "it takes a number of seconds above 0");
        }
        settings.timeout = std::chrono::duration<double>(seconds);
    }
    settings.on_progress = [](const verify::Progress& progress) {
        log_info(fmt::format("searching: {} states so far, {} open", progress.states,
                             count_of(progress.open_questions, "question")));
    };
    return settings;
}

void Proofs::add(const Compilation& compilation, Rule rule, Span span, const verify::Witness& witness,
                 const Bundle* old) {
    span = written_span(compilation.project, span);
    proofs_[{compilation.project.sources[span.file].path, rule, span}] = {&compilation.story.bundle, old, &witness};
}

const Proofs::Proof* Proofs::find(const Finding& finding) const {
    const auto found =
        proofs_.find({std::string(finding.location.file), finding.diagnostic.rule, finding.diagnostic.span});
    return found != proofs_.end() ? &found->second : nullptr;
}

std::string Proofs::as_text(std::span<const Finding> findings) const {
    constexpr std::size_t most_steps = 100;
    const Paint paint = output_paint();
    const auto steps = [&](std::string_view title, const Bundle& bundle, const verify::Witness& witness) {
        return paint(Paint::blue, "   =") + paint(Paint::bold, title) + ":\n" +
               steps_as_text(bundle, witness, most_steps);
    };
    return format_pretty(findings, paint, [&](const Finding& finding) {
        const Proof* proof = find(finding);
        if (proof == nullptr || proof->old == nullptr) {
            return proof == nullptr ? "" : steps(" to see it", *proof->bundle, *proof->witness);
        }
        return steps(" before the patch", *proof->old, proof->witness->before.at(0)) +
               steps(" after the patch", *proof->bundle, *proof->witness);
    });
}

void Proofs::write(JsonWriter& json, const Finding& finding) const {
    if (const Proof* proof = find(finding)) {
        verify::write_witness(json.key("witness"), *proof->bundle, *proof->witness, proof->old);
    }
}

} // namespace plotc::cli
