/* A ninth proposition turns a table into a wide monitor. Its generated header has a fingerprint of
 * 64 bits, and makes lariat_model_load refuse that when the program is built. If an error leads you
 * here, load the image with the _MODEL_LOAD macro of that header. */
#if defined __GNUC__
#define LARIAT_TABLE_ALPHABET(alphabet) \
    ((alphabet) * (uint32_t)sizeof(char[(((__typeof__(alphabet))-1 / 2) > 0x7fffffff) ? -1 : 1]))
#if defined LARIAT_WIDE_INCLUDED
#define lariat_model_load(model, image, size, alphabet) \
    lariat_model_load((model), (image), (size), LARIAT_TABLE_ALPHABET(alphabet))
#endif
#endif
