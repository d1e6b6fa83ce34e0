uniform mat4 to_clip;
uniform mat4 to_view;
uniform mat3 normal_to_view;
uniform vec4 tint;
uniform vec2 longest_shift;
uniform vec2 clearness_by_depth;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec3 vertex_normal;
layout(location = 4) in vec3 along_u;
layout(location = 5) in vec3 along_v;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    color = COLOR(vertex_color * tint);
#if TEXTURED
    uv = vertex_uv;
#endif
#if FOGGED
    clearness = clearness_by_depth.x + clearness_by_depth.y * gl_Position.w;
#endif

#if VERTEX_LIT
    vec3 normal = normalize(normal_to_view * vertex_normal);
    vec3 sum = ambient + sun_color * response(dot(normal, toward_sun));
    vec3 pull = vec3(0.0);
    add_lights((to_view * vec4(position, 1.0)).xyz, normal, sum, pull);
    color.rgb = min(color.rgb * sum, 3.9);
#elif SURFACE_LIT
    vec3 at = (to_view * vec4(position, 1.0)).xyz;
    vec3 normal = normalize(normal_to_view * vertex_normal);
    normal = faceforward(normal, at, normal);
    vec3 sun = sun_color * response(dot(normal, toward_sun));
    even_light = ambient + sun;
#if LIGHTS > 0
    place = at;
    facing = normal;
#endif
#if EMBOSSED
    sun_pull = toward_sun * (sun.r + sun.g + sun.b) + toward_ambient * (ambient.r + ambient.g + ambient.b);
    shift_u = normalize(mat3(to_view) * along_u) * longest_shift.x;
    shift_v = normalize(mat3(to_view) * along_v) * longest_shift.y;
#endif
#endif
}
