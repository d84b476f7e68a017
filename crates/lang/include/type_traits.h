// <type_traits>.
namespace std {
template <class T, T v> struct integral_constant {
    static constexpr T value = v;
    using value_type = T;
    constexpr operator T() const { return v; }
    constexpr T operator()() const { return v; }
};
template <bool v> using bool_constant = integral_constant<bool, v>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class...> using void_t = void;

template <class T> struct type_identity {
    using type = T;
};
template <bool, class Yes, class No> struct conditional : type_identity<Yes> {};
template <class Yes, class No> struct conditional<false, Yes, No> : type_identity<No> {};
template <bool test, class Yes, class No> using conditional_t = typename conditional<test, Yes, No>::type;
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> : type_identity<T> {};
template <bool test, class T = void> using enable_if_t = typename enable_if<test, T>::type;

template <class T> struct remove_const : type_identity<T> {};
template <class T> struct remove_const<const T> : type_identity<T> {};
template <class T> struct remove_reference : type_identity<T> {};
template <class T> struct remove_reference<T&> : type_identity<T> {};
template <class T> struct remove_reference<T&&> : type_identity<T> {};
template <class T> struct remove_pointer : type_identity<T> {};
template <class T> struct remove_pointer<T*> : type_identity<T> {};
template <class T> using remove_const_t = typename remove_const<T>::type;
template <class T> using remove_reference_t = typename remove_reference<T>::type;
template <class T> using remove_pointer_t = typename remove_pointer<T>::type;
template <class T> using remove_cv = remove_const<T>;
template <class T> using remove_cv_t = remove_const_t<T>;
template <class T> using decay = remove_const<remove_reference_t<T>>;
template <class T> using decay_t = typename decay<T>::type;

template <class T> T declval();
template <class A, class B> using common_type_t = decay_t<decltype(true ? declval<A>() : declval<B>())>;

template <class A, class B> struct is_same : false_type {};
template <class T> struct is_same<T, T> : true_type {};
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
template <class T, class... Any> constexpr bool __is_any = (is_same_v<remove_const_t<T>, Any> || ...);

#define __STD_TRAIT(name, ...)                                \
    template <class T> constexpr bool name##_v = __VA_ARGS__; \
    template <class T> struct name : bool_constant<name##_v<T>> {};

__STD_TRAIT(is_void, __is_any<T, void>)
__STD_TRAIT(is_const, !is_same_v<T, remove_const_t<T>>)
__STD_TRAIT(is_reference, !is_same_v<T, remove_reference_t<T>>)
__STD_TRAIT(is_pointer, !is_same_v<remove_const_t<T>, remove_pointer_t<remove_const_t<T>>>)
__STD_TRAIT(is_floating_point, __is_any<T, float, double>)
__STD_TRAIT(is_signed, __is_any<T, char, int8_t, int16_t, int32_t, int64_t, float, double>)
__STD_TRAIT(is_unsigned, __is_any<T, bool, uint8_t, uint16_t, uint32_t, uint64_t>)
__STD_TRAIT(is_arithmetic, is_signed_v<T> || is_unsigned_v<T>)
__STD_TRAIT(is_integral, is_arithmetic_v<T> && !is_floating_point_v<T>)

template <class T, class One, class Two, class Four, class Eight>
using __of_size =
    conditional_t<(sizeof(T) < 4), conditional_t<sizeof(T) == 1, One, Two>, conditional_t<sizeof(T) == 4, Four, Eight>>;
template <class T> using make_signed_t = __of_size<T, int8_t, int16_t, int32_t, int64_t>;
template <class T> using make_unsigned_t = __of_size<T, uint8_t, uint16_t, uint32_t, uint64_t>;
template <class T> using make_signed = type_identity<make_signed_t<T>>;
template <class T> using make_unsigned = type_identity<make_unsigned_t<T>>;
} // namespace std
