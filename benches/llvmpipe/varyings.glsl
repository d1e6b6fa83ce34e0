// llvmpipe pays for each component that it interpolates, so only those in use are declared.

#if USES_ALPHA
#define COLOR vec4
#else
#define COLOR vec3
#endif

VARYING COLOR color;
#if TEXTURED
VARYING vec2 uv;
#endif
#if FOGGED
VARYING float clearness;
#endif
#if SURFACE_LIT
flat VARYING vec3 even_light;
#endif
#if SURFACE_LIT && LIGHTS > 0
VARYING vec3 place;
flat VARYING vec3 facing;
#endif
#if EMBOSSED
flat VARYING vec3 sun_pull;
flat VARYING vec3 shift_u;
flat VARYING vec3 shift_v;
#endif
