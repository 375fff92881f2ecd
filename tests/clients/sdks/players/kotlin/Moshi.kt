// A stand-in for Moshi, which only Maven has. Like it, this builds a model by its constructor, and so fails on a
// field that is missing, null or of another type than the model says.
package com.squareup.moshi

import com.google.gson.Gson
import com.google.gson.JsonElement
import com.google.gson.JsonParser
import java.time.OffsetDateTime
import kotlin.reflect.KType
import kotlin.reflect.full.findAnnotation
import kotlin.reflect.full.memberProperties
import kotlin.reflect.full.primaryConstructor
import kotlin.reflect.jvm.jvmErasure

@Target(AnnotationTarget.VALUE_PARAMETER)
annotation class Json(val name: String)

annotation class JsonClass(val generateAdapter: Boolean)

fun fromJson(text: String, type: KType): Any? = read(JsonParser.parseString(text), type)

fun toJson(value: Any): String = Gson().toJson(plain(value))

private fun read(json: JsonElement, type: KType): Any? {
    val kind = type.jvmErasure
    val inner = type.arguments.lastOrNull()?.type
    return when {
        json.isJsonNull -> null.also { check(type.isMarkedNullable) { "$type cannot be null." } }
        kind == List::class -> json.asJsonArray.map { read(it, inner!!) }
        kind == OffsetDateTime::class -> OffsetDateTime.parse(json.asString)
        !kind.isData -> Gson().fromJson(json, kind.javaObjectType)
        else -> kind.primaryConstructor!!.run {
            val given = parameters.associateWith { json.asJsonObject[it.findAnnotation<Json>()!!.name] }
            callBy(given.filterValues { it != null }.mapValues { (parameter, value) -> read(value, parameter.type) })
        }
    }
}

private fun plain(value: Any?): Any? = when {
    value == null -> null
    value::class.isData -> value::class.primaryConstructor!!.parameters.associate { parameter ->
        val property = value::class.memberProperties.first { it.name == parameter.name }
        parameter.findAnnotation<Json>()!!.name to plain(property.call(value))
    }
    value is List<*> -> value.map(::plain)
    else -> value
}
