uniform sampler2D image;
uniform vec3 fog_color;
uniform float cutoff;
uniform vec2 texels;

out vec4 pixel;

void main() {
    COLOR shade = color;
#if TEXTURED
    vec4 texel = texture(image, uv);
    shade *= COLOR(texel);
#endif
#if MASKED
    if (shade.a < cutoff) discard;
#endif

#if SURFACE_LIT
    vec3 sum = even_light;
#if EMBOSSED
    vec3 pull = sun_pull;
#else
    vec3 pull = vec3(0.0);
#endif
#if LIGHTS > 0
    add_lights(place, facing, sum, pull);
#endif
#if EMBOSSED
    vec2 shift = vec2(dot(pull, shift_u), dot(pull, shift_v)) / max(sum.r + sum.g + sum.b, 1e-6);
    vec2 across = dFdx(uv) * texels, down = dFdy(uv) * texels;
    shift *= sqrt(clamp(max(dot(across, across), dot(down, down)), 1.0, 1024.0));
    sum = min(sum, 3.9) * (1.0 + texel.a - texture(image, uv + shift).a);
#endif
    shade.rgb *= sum;
#endif

#if FOGGED
    shade.rgb = mix(fog_color, shade.rgb, clamp(clearness, 0.0, 1.0));
#endif
#if USES_ALPHA
    pixel = shade;
#else
    pixel = vec4(shade, 1.0);
#endif
}
