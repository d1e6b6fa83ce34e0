// The light model of `raster::Light`, in view space. Spotlights come before point lights.

uniform vec3 ambient;
uniform vec3 toward_ambient;
uniform vec3 toward_sun;
uniform vec3 sun_color;

#if LIGHTS > 0
uniform vec4 light_places[LIGHTS]; // position, 1 / range^2
uniform vec4 light_colors[LIGHTS]; // colour, and the sum of its channels
#endif
#if SPOTLIGHTS > 0
uniform vec4 light_cones[SPOTLIGHTS];
#endif

float response(float cosine) {
    cosine = clamp(cosine, 0.0, 1.0);
    return cosine * (2.0 - cosine);
}

// Adds the lights to `sum`, and their directions, weighted by brightness, to `pull`.
void add_lights(vec3 at, vec3 normal, inout vec3 sum, inout vec3 pull) {
#if LIGHTS > 0
    // EACH_LIGHT spells the loop out, since Mesa will not unroll a long one.
#define ADD(i, CONE) { \
        vec3 to_light = light_places[i].xyz - at; \
        float squared = dot(to_light, to_light); \
        float root = max(1.0 - squared * light_places[i].w, 0.0); \
        vec3 direction = to_light * inversesqrt(squared); \
        root *= CONE; \
        float taken = root * root * response(dot(direction, normal)); \
        sum += light_colors[i].rgb * taken; \
        pull += direction * (taken * light_colors[i].a); \
    }
#define SPOT(i) ADD(i, clamp(light_cones[i].w - dot(direction, light_cones[i].xyz), 0.0, 1.0))
#define POINT(i) ADD(i, 1.0)
    EACH_LIGHT
#endif
}
