// What the verbs that search a story's states have in common.
#pragma once

#include "driver/compile.hpp"
#include "verb.hpp"
#include "verify/verify.hpp"

#include <map>

namespace plotc::cli {

struct SearchOptions {
    std::optional<std::string> max_states;
    std::optional<std::string> timeout;

    /// These, followed by the verb's own options.
    std::vector<Option> describe(std::vector<Option> own);
    verify::Settings settings() const;
};

/// The playthroughs that show findings. What it is given must outlive it.
class Proofs {
  public:
    /// `old` is the bundle that the witness's save was made with, if it has one.
    void add(const Compilation& compilation, Rule rule, Span span, const verify::Witness& witness,
             const Bundle* old = nullptr);

    /// As the format `pretty` has them, each followed by its steps.
    std::string as_text(std::span<const Finding> findings) const;
    void write(JsonWriter& json, const Finding& finding) const;

  private:
    struct Proof {
        const Bundle* bundle = nullptr;
        const Bundle* old = nullptr;
        const verify::Witness* witness = nullptr;
    };

    const Proof* find(const Finding& finding) const;

    std::map<std::tuple<std::string, Rule, Span>, Proof> proofs_;
};

} // namespace plotc::cli
