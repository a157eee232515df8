// Fractions with no rounding, so that what is worked out with them is a proof.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <numeric>
#include <stdexcept>

namespace plotc::verify {

/// Every operation throws std::overflow_error rather than give a wrong result.
class Ratio {
  public:
    Ratio() = default;
    explicit Ratio(std::int64_t whole) : top_(whole) {}

    int sign() const { return top_ < 0 ? -1 : (top_ > 0 ? 1 : 0); }
    std::int64_t rounded_up() const { return top_ / bottom_ + (top_ % bottom_ > 0 ? 1 : 0); }

    Ratio operator-() const { return {-top_, bottom_}; }
    Ratio operator+(Ratio other) const {
        const std::int64_t shared = bottom_ == other.bottom_ ? bottom_ : std::gcd(bottom_, other.bottom_);
        return reduced(product(top_, other.bottom_ / shared) + product(other.top_, bottom_ / shared),
                       product(bottom_, other.bottom_ / shared));
    }
    Ratio operator-(Ratio other) const { return *this + -other; }
    Ratio operator*(Ratio other) const {
        const Ratio first = reduced(top_, other.bottom_);
        const Ratio second = reduced(other.top_, bottom_);
        return {product(first.top_, second.top_), product(first.bottom_, second.bottom_)};
    }
    /// `other` must not be 0.
    Ratio operator/(Ratio other) const { return *this * Ratio(other.bottom_ * other.sign(), std::abs(other.top_)); }

    bool operator==(const Ratio&) const = default;
    std::strong_ordering operator<=>(Ratio other) const { return (*this - other).sign() <=> 0; }

  private:
    Ratio(std::int64_t top, std::int64_t bottom) : top_(top), bottom_(bottom) {}

    static Ratio reduced(std::int64_t top, std::int64_t bottom) {
        const std::int64_t shared = bottom == 1 ? 1 : std::gcd(top, bottom);
        return shared == 1 ? Ratio(top, bottom) : Ratio(top / shared, bottom / shared);
    }

    /// The limit leaves room to add two of these.
    static std::int64_t product(std::int64_t left, std::int64_t right) {
        if (std::abs(static_cast<double>(left) * static_cast<double>(right)) > 0x1p61) {
            throw std::overflow_error("a fraction is too long");
        }
        return left * right;
    }

    std::int64_t top_ = 0;
    std::int64_t bottom_ = 1;
};

} // namespace plotc::verify
