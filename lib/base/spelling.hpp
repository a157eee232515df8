// "Did you mean": the nearest name, at a cost that does not grow with the number of names.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plotc {

class Speller {
  public:
    explicit Speller(std::span<const std::string> names);

    /// The first of the closest names, if it is close enough to be what the writer meant. Case is free.
    std::optional<std::uint32_t> nearest(std::string_view name) const;

  private:
    struct Candidate {
        std::u32string folded;
        std::uint64_t letters; ///< A bit for each letter that it holds.
    };

    std::vector<Candidate> candidates_;
    /// In a large set, the hash of each name with at most one letter left out: two names a slip apart share one.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> variants_;
};

/// For a short list that is searched once.
std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> names);

/// "did you mean `name`?"
std::string did_you_mean(std::string_view name);

/// "`a`, `b` and `c`", cut short if there are many.
std::string list_names(std::span<const std::string> names);

/// "1 error", "2 errors".
std::string count_of(std::size_t count, std::string_view noun);

} // namespace plotc
