// The compiled half of fmt 9, which its shared library would otherwise supply. Compiling it here, and not in each
// layer, takes a tenth off the first build.
#include <fmt/format-inl.h>

#include <locale>

// The headers only declare these templates, so the rest of plotc needs them to be made here.
namespace fmt::detail {

template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template std::locale locale_ref::get<std::locale>() const;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);

} // namespace fmt::detail
