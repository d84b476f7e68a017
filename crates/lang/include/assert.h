// <cassert>.
#ifdef NDEBUG
#define assert(...) ((void)0)
#elif !defined(assert)
#define assert(...) ((__VA_ARGS__) ? (void)0 : __fail("assert(" #__VA_ARGS__ ")"))
#endif
